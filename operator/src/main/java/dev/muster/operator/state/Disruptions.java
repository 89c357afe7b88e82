package dev.muster.operator.state;

import static java.util.Objects.requireNonNullElse;

import io.fabric8.kubernetes.api.model.ContainerStateTerminated;
import io.fabric8.kubernetes.api.model.ObjectMeta;
import io.fabric8.kubernetes.api.model.PodCondition;
import java.time.Duration;
import java.time.Instant;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * Tells an eviction or deletion that stopped a pod's container from one that came after the
 * container's end, as it can while the operator is down. If the times leave a doubt, the disruption
 * counts as the cause.
 */
public final class Disruptions {
  /** Times are in whole seconds, and from the clocks of two machines. */
  private static final Duration SKEW = Duration.ofSeconds(1);

  /** How long a kubelet takes to report or remove a pod whose containers it has stopped. */
  private static final Duration REMOVAL = Duration.ofSeconds(10);

  private static final String BY_KUBELET = "TerminationByKubelet";

  private Disruptions() {}

  /** Whether the container was stopped from outside, or is about to be. */
  public static boolean stopped(JobPod pod) {
    return stoppedByEviction(pod) || stoppedByKubelet(pod) || stoppedByDeletion(pod);
  }

  /**
   * The condition of an eviction that was carried out. An eviction by the kubelet deletes nothing,
   * and leaves the phase Succeeded if the containers exit with 0.
   */
  static Optional<PodCondition> eviction(JobPod pod) {
    return pod.condition("DisruptionTarget", "True")
        .or(() -> pod.condition("TerminationTarget", "True")) // Kueue sets this one.
        .filter(
            condition ->
                pod.deleting() || pod.failed() || BY_KUBELET.equals(condition.getReason()));
  }

  static boolean stoppedByEviction(JobPod pod) {
    return eviction(pod).filter(condition -> !cameAfterTheEnd(condition, pod)).isPresent();
  }

  static boolean stoppedByKubelet(JobPod pod) {
    return pod.failed()
        && pod.status().getReason() != null
        && eviction(pod).filter(condition -> cameAfterTheEnd(condition, pod)).isEmpty();
  }

  public static boolean stoppedByDeletion(JobPod pod) {
    return pod.deleting() && !wasDeletedAfterTheEnd(pod);
  }

  /**
   * Whether a disruption's condition was set after the container's end. A kubelet publishes its own
   * condition only once it has stopped the pod, so that one may be late.
   */
  public static boolean cameAfterTheEnd(PodCondition condition, JobPod pod) {
    Duration lag = BY_KUBELET.equals(condition.getReason()) ? longestStop(pod) : SKEW;
    return condition.getLastTransitionTime() != null
        && endedBefore(pod, Instant.parse(condition.getLastTransitionTime()).minus(lag));
  }

  /**
   * A deletion's timestamp is the end of its grace period, until a kubelet that has stopped the pod
   * moves it to just after that. A sidecar may have taken all of the grace period.
   */
  private static boolean wasDeletedAfterTheEnd(JobPod pod) {
    ObjectMeta metadata = pod.pod().getMetadata();
    Instant deleted = Instant.parse(metadata.getDeletionTimestamp());
    if (!PodStatuses.isForceDeleted(pod.pod())) {
      long grace = requireNonNullElse(metadata.getDeletionGracePeriodSeconds(), 0L);
      return endedBefore(pod, deleted.minusSeconds(grace).minus(SKEW));
    }
    Instant stopped = deleted.minus(REMOVAL);
    return endedBefore(pod, deleted.minus(longestStop(pod)))
        || (PodStatuses.isTerminal(pod.pod())
            && endedBefore(pod, stopped)
            && endsOfAllContainers(pod).allMatch(stopped::isAfter));
  }

  private static Duration longestStop(JobPod pod) {
    return REMOVAL.plusSeconds(
        requireNonNullElse(pod.pod().getSpec().getTerminationGracePeriodSeconds(), 0L));
  }

  private static boolean endedBefore(JobPod pod, Instant time) {
    return pod.exit()
        .map(ContainerStateTerminated::getFinishedAt)
        .map(Instant::parse)
        .filter(time::isAfter)
        .isPresent();
  }

  private static Stream<Instant> endsOfAllContainers(JobPod pod) {
    return Stream.concat(
            pod.status().getInitContainerStatuses().stream(),
            pod.status().getContainerStatuses().stream())
        .flatMap(container -> Stream.ofNullable(container.getState().getTerminated()))
        .flatMap(exit -> Stream.ofNullable(exit.getFinishedAt()))
        .map(Instant::parse);
  }
}

package dev.muster.operator.decide.mpijob;

import static dev.muster.api.v1.JobCondition.CREATED;
import static java.util.Objects.requireNonNullElse;
import static java.util.function.Predicate.not;

import dev.muster.operator.decide.decision.DecisionBuilder;
import dev.muster.operator.decide.decision.Reasons;
import dev.muster.operator.state.ClusterQueries;
import dev.muster.operator.state.JobPod;
import dev.muster.operator.state.StatusText;
import dev.muster.plan.Attachment;
import dev.muster.plan.JobPlan;
import dev.muster.pods.NetworkStatus;
import dev.muster.pods.WorkerPod;
import dev.muster.pods.scheduling.Kueue;
import io.fabric8.kubernetes.api.model.ContainerStateWaiting;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Why pods that exist have not started, as the reason and message of the condition Running. */
record PendingReason(String reason, String message) {
  private static final Set<String> STARTING_REASONS =
      Set.of("ContainerCreating", "PodInitializing");

  private static final Pattern LACKS_DEVICE =
      Pattern.compile("Insufficient ([\\w.-]+/[\\w.-]*\\w)");

  /** A volume or a network that cannot be set up shows only in events, which are not watched. */
  private static final Duration EVENT_POLL_INTERVAL = Duration.ofSeconds(10);

  static PendingReason among(
      List<JobPod> waiting, ClusterQueries cluster, DecisionBuilder decision) {
    JobPod first = waiting.getFirst();
    return waiting.stream()
        .flatMap(
            pod ->
                awaitingAdmission(pod)
                    .or(() -> unscheduled(pod))
                    .or(() -> containerBlocked(pod))
                    .stream())
        .findFirst()
        .or(() -> fromEvents(first, cluster, decision))
        .orElseGet(() -> new PendingReason(Reasons.STARTING, first.subject() + awaited(first)));
  }

  /** Why these workers, of which some may be up, cannot have ranks yet. */
  static PendingReason of(
      JobPlan plan, List<JobPod> workers, ClusterQueries cluster, DecisionBuilder decision) {
    List<JobPod> starting = workers.stream().filter(not(JobPod::up)).toList();
    return starting.isEmpty()
        ? unattached(plan, workers).orElseThrow()
        : among(starting, cluster, decision);
  }

  /** Whether the kubelet has said that one of a pod's containers cannot start. */
  static boolean isBlocked(JobPod pod) {
    return containerBlocked(pod).isPresent();
  }

  /**
   * Finds a worker that lacks an attachment's interface. Without Multus a pod starts all the same,
   * and its ranks would use the slow network.
   */
  static Optional<PendingReason> unattached(JobPlan plan, List<JobPod> workers) {
    for (JobPod worker : workers) {
      List<Attachment> wanted =
          WorkerPod.group(plan, worker.pod()).networking().attachments().forRanks();
      Optional<Attachment> missing = NetworkStatus.of(worker.pod()).firstMissing(wanted);
      if (missing.isPresent()) {
        return Optional.of(
            new PendingReason(
                "NetworkNotAttached",
                "%s runs, but its annotation %s lacks an interface on %s. Check that Multus runs on that node."
                    .formatted(
                        worker.subject(), NetworkStatus.ANNOTATION, missing.get().definition())));
      }
    }
    return Optional.empty();
  }

  private static String awaited(JobPod pod) {
    if (pod.pod().getSpec().getNodeName() == null) {
      return " waits for its scheduler.";
    }
    return pod.running()
        ? " runs, and has yet to pass its startup probe."
        : " waits for its images, volumes and init containers.";
  }

  private static Optional<PendingReason> unscheduled(JobPod pod) {
    return pod.condition("PodScheduled", "False")
        .map(
            condition ->
                new PendingReason(
                    requireNonNullElse(condition.getReason(), "Unschedulable"),
                    pod.subject()
                        + " has no node"
                        + StatusText.endSentence(condition.getMessage())
                        + deviceHint(condition.getMessage())));
  }

  /** The scheduler says the same of a device that is in use and of one that no node has. */
  private static String deviceHint(@Nullable String message) {
    Matcher lacking = LACKS_DEVICE.matcher(requireNonNullElse(message, ""));
    return lacking.find()
        ? " \"kubectl describe nodes\" shows which nodes offer %s; if none does, check its name and its device plugin."
            .formatted(lacking.group(1))
        : "";
  }

  private static Optional<PendingReason> containerBlocked(JobPod pod) {
    return Stream.concat(
            pod.status().getInitContainerStatuses().stream(),
            pod.status().getContainerStatuses().stream())
        .flatMap(
            container -> {
              ContainerStateWaiting waiting = container.getState().getWaiting();
              if (waiting == null
                  || waiting.getReason() == null
                  || STARTING_REASONS.contains(waiting.getReason())) {
                return Stream.empty();
              }
              // The kubelet alternates between ErrImagePull and ImagePullBackOff.
              String reason = waiting.getReason();
              return Stream.of(
                  new PendingReason(
                      reason.contains("Image") ? "ImagePullFailed" : reason,
                      "%s cannot start container %s from image %s (%s)%s"
                          .formatted(
                              pod.subject(),
                              container.getName(),
                              container.getImage(),
                              reason,
                              StatusText.endSentence(waiting.getMessage()))));
            })
        .findFirst();
  }

  private static Optional<PendingReason> fromEvents(
      JobPod pod, ClusterQueries cluster, DecisionBuilder decision) {
    if (pod.running()
        || pod.pod().getSpec().getNodeName() == null
        || !decision.reached(decision.since(CREATED).plus(EVENT_POLL_INTERVAL))) {
      return Optional.empty();
    }
    decision.recheckAt(decision.now().plus(EVENT_POLL_INTERVAL));
    return cluster
        .lastWarning(pod.pod())
        // A startup probe fails until the container is up, and has a deadline of its own.
        .filter(warning -> !warning.startsWith("Unhealthy: Startup probe failed"))
        .map(
            warning ->
                new PendingReason(
                    "PodSetupFailed", pod.subject() + " has not started: " + warning));
  }

  private static Optional<PendingReason> awaitingAdmission(JobPod pod) {
    Map<String, String> labels = pod.pod().getMetadata().getLabels();
    return Optional.ofNullable(labels.get(Kueue.GROUP))
        .filter(_ -> Kueue.isGated(pod.pod()))
        .map(
            workload ->
                new PendingReason(
                    Reasons.QUEUED,
                    "Kueue has yet to admit the job. \"kubectl describe workload %s\" says why."
                        .formatted(workload)));
  }
}

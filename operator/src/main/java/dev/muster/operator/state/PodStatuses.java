package dev.muster.operator.state;

import static java.util.Objects.requireNonNullElse;

import io.fabric8.kubernetes.api.model.Pod;
import io.fabric8.kubernetes.api.model.PodCondition;
import io.fabric8.kubernetes.api.model.PodStatus;
import java.time.Instant;
import java.time.format.DateTimeParseException;
import java.util.Objects;
import java.util.Optional;

/** Reads the status of any pod, whichever kind of job it belongs to. */
public final class PodStatuses {
  private PodStatuses() {}

  public static PodStatus status(Pod pod) {
    return requireNonNullElse(pod.getStatus(), new PodStatus());
  }

  public static Optional<PodCondition> condition(Pod pod, String type, String status) {
    return status(pod).getConditions().stream()
        .filter(found -> type.equals(found.getType()) && status.equals(found.getStatus()))
        .findFirst();
  }

  /** The time that the operator has noted in an annotation. Any other text gives none. */
  public static Optional<Instant> timeIn(Pod pod, String annotation) {
    try {
      return Optional.ofNullable(pod.getMetadata().getAnnotations().get(annotation))
          .map(Instant::parse);
    } catch (DateTimeParseException notOurs) {
      return Optional.empty();
    }
  }

  /** Whether its phase is final. */
  public static boolean isTerminal(Pod pod) {
    return "Failed".equals(status(pod).getPhase()) || "Succeeded".equals(status(pod).getPhase());
  }

  /**
   * Whether the pod is on a node that the cluster does not hear from. Its containers then still
   * show as running, and only the pod's condition Ready turns False.
   */
  public static boolean isUnreachable(Pod pod) {
    return condition(pod, "Ready", "False").isPresent()
        && condition(pod, "ContainersReady", "True").isPresent()
        && pod.getSpec().getReadinessGates().isEmpty();
  }

  /** Whether the pod was deleted with no grace period left, so that only a finalizer keeps it. */
  public static boolean isForceDeleted(Pod pod) {
    return Objects.equals(pod.getMetadata().getDeletionGracePeriodSeconds(), 0L);
  }
}

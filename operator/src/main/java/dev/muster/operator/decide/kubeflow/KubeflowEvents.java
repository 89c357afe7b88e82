package dev.muster.operator.decide.kubeflow;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;

import dev.muster.api.v1.JobCondition;
import dev.muster.kubeflow.KubeflowPlan;
import dev.muster.kubeflow.api.KubeflowStatus;
import dev.muster.kubeflow.api.KubeflowStatus.Condition;
import dev.muster.operator.decide.decision.Blocker;
import dev.muster.operator.decide.decision.JobEvent;
import dev.muster.operator.decide.decision.Reasons;
import dev.muster.validation.InvalidJobException;
import java.nio.ByteBuffer;
import java.nio.CharBuffer;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/**
 * Chooses the Kubernetes events of a Kubeflow job. They also say what it waits for, which its
 * status has no place for.
 */
public final class KubeflowEvents {
  public static final String SOURCE = "mpi-job-controller";

  private static final int MAX_BYTES = 1024;

  private KubeflowEvents() {}

  static List<JobEvent> between(KubeflowPlan plan, KubeflowStatus before, KubeflowStatus after) {
    List<JobEvent> events = new ArrayList<>();
    for (Condition now : requireNonNullElse(after.conditions(), List.<Condition>of())) {
      boolean changed = before.holds(now.type()) != now.holds();
      if (changed && (now.holds() || now.type().equals(JobCondition.SUSPENDED))) {
        events.add(
            new JobEvent(
                now.type().equals(JobCondition.FAILED),
                requireNonNullElse(now.reason(), now.type()),
                requireNonNullElse(now.message(), "")));
      }
    }
    if (before.conditions() == null && plan.overridesRestartPolicy()) {
      events.add(
          warning(
              "SetPodTemplateRestartPolicy",
              "A template's restartPolicy does not count. Put it beside replicas."));
    }
    return events;
  }

  public static JobEvent invalid(InvalidJobException invalid) {
    return warning("ValidationError", "The job is invalid: " + invalid.getMessage() + ".");
  }

  /**
   * The warning for a blocked job. It is empty if the job only waits for the objects of a deleted
   * one to go.
   */
  public static Optional<JobEvent> blocked(Blocker blocker) {
    return switch (blocker.reason()) {
      case Reasons.STARTING -> Optional.empty();
      case "NameTaken" -> Optional.of(warning("ErrResourceExists", blocker.message()));
      case "PodRefused", "InvalidPod" -> Optional.of(warning("MPIJobFailed", blocker.message()));
      default -> Optional.of(warning(blocker.reason(), blocker.message()));
    };
  }

  static JobEvent warning(String reason, String message) {
    return new JobEvent(true, reason, truncate(message));
  }

  /** Cuts a message to as many whole characters as fit in Kubeflow's limit. */
  static String truncate(String message) {
    CharBuffer text = CharBuffer.wrap(message);
    UTF_8.newEncoder().encode(text, ByteBuffer.allocate(MAX_BYTES), true);
    return message.substring(0, text.position());
  }
}

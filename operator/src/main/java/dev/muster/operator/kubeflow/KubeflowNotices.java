package dev.muster.operator.kubeflow;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;

import dev.muster.api.v1.JobCondition;
import dev.muster.kubeflow.KubeflowPlan;
import dev.muster.kubeflow.api.KubeflowStatus;
import dev.muster.kubeflow.api.KubeflowStatus.Condition;
import dev.muster.operator.lifecycle.Notice;
import dev.muster.operator.lifecycle.Refusal;
import dev.muster.validation.InvalidJobException;
import java.nio.ByteBuffer;
import java.nio.CharBuffer;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** A Kubeflow job's events. Its status has no place for what it waits for, so these say that. */
public final class KubeflowNotices {
  public static final String SOURCE = "mpi-job-controller";

  private static final int MAX_BYTES = 1024;

  private KubeflowNotices() {}

  static List<Notice> between(KubeflowPlan plan, KubeflowStatus before, KubeflowStatus after) {
    List<Notice> notices = new ArrayList<>();
    for (Condition now : requireNonNullElse(after.conditions(), List.<Condition>of())) {
      boolean changed = before.holds(now.type()) != now.holds();
      if (changed && (now.holds() || now.type().equals(JobCondition.SUSPENDED))) {
        notices.add(
            new Notice(
                now.type().equals(JobCondition.FAILED),
                requireNonNullElse(now.reason(), now.type()),
                requireNonNullElse(now.message(), "")));
      }
    }
    if (before.conditions() == null && plan.overridesRestartPolicy()) {
      notices.add(
          warning(
              "SetPodTemplateRestartPolicy",
              "A template's restartPolicy does not count. Put it beside replicas."));
    }
    return notices;
  }

  public static Notice invalid(InvalidJobException invalid) {
    return warning("ValidationError", "The job is invalid: " + invalid.getMessage() + ".");
  }

  /** Empty if the job has only to wait for what is left of a deleted one. */
  public static Optional<Notice> refused(Refusal refusal) {
    return switch (refusal.reason()) {
      case "Starting" -> Optional.empty();
      case "NameTaken" -> Optional.of(warning("ErrResourceExists", refusal.message()));
      case "PodRefused", "InvalidPod" -> Optional.of(warning("MPIJobFailed", refusal.message()));
      default -> Optional.of(warning(refusal.reason(), refusal.message()));
    };
  }

  static Notice warning(String reason, String message) {
    return new Notice(true, reason, shortened(message));
  }

  /** As many whole characters as fit in Kubeflow's limit. */
  static String shortened(String message) {
    CharBuffer text = CharBuffer.wrap(message);
    UTF_8.newEncoder().encode(text, ByteBuffer.allocate(MAX_BYTES), true);
    return message.substring(0, text.position());
  }
}

package dev.muster.kubeflow;

import static java.util.Objects.requireNonNullElse;

import dev.muster.plan.JobPlan;
import dev.muster.pods.Hostfile;
import dev.muster.pods.template.AttemptSecret;
import dev.muster.validation.InvalidJobException;
import dev.muster.validation.Violation;
import io.fabric8.kubernetes.api.model.Container;
import io.fabric8.kubernetes.api.model.ObjectMeta;
import io.fabric8.kubernetes.api.model.PodSpec;
import java.util.List;
import java.util.Map;

/** Tells whether a Kubeflow job has {@code muster.dev/bootstrap: agent}, and can run with it. */
final class AgentBootstrap {
  private static final String ANNOTATION = "muster.dev/bootstrap";

  private AgentBootstrap() {}

  static boolean isRequested(ObjectMeta job) throws InvalidJobException {
    String value =
        requireNonNullElse(job.getAnnotations(), Map.<String, String>of())
            .getOrDefault(ANNOTATION, "ssh");
    refuseIf(!value.equals("agent") && !value.equals("ssh"), "must be agent or ssh");
    return value.equals("agent");
  }

  static boolean isIn(PodSpec pod) {
    return pod.getVolumes().stream()
        .anyMatch(volume -> AttemptSecret.VOLUME.equals(volume.getName()));
  }

  /** Refuses a job that the agents could not run. */
  static void check(JobPlan plan) throws InvalidJobException {
    int capacity = Hostfile.capacity(plan) - 1; // The launcher may need a line too.
    refuseIf(plan.workers() > capacity, "can be agent only for up to " + capacity + " workers");
  }

  /** Whether the launcher's command is known, so that Muster can run it. */
  static boolean canWrap(Container launcher) {
    return !launcher.getCommand().isEmpty() || argumentsAreACommand(launcher);
  }

  static boolean argumentsAreACommand(Container container) {
    return !container.getArgs().isEmpty() && !container.getArgs().getFirst().startsWith("-");
  }

  private static void refuseIf(boolean wrong, String problem) throws InvalidJobException {
    if (wrong) {
      throw new InvalidJobException(
          List.of(new Violation("metadata.annotations." + ANNOTATION, problem)));
    }
  }
}

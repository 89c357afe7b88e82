package dev.muster.operator.lifecycle;

import static dev.muster.api.v1.JobCondition.RUNNING;

import dev.muster.api.v1.Failure;
import dev.muster.plan.EffectiveRunPolicy;
import java.time.Duration;
import java.util.Optional;

/** {@code runPolicy.activeDeadlineSeconds}. */
final class Deadline {
  private Deadline() {}

  static Optional<Failure> exceeded(EffectiveRunPolicy policy, Decision job) {
    Duration allowed = policy.activeDeadline().orElse(null);
    if (allowed == null || job.startTime == null || !job.reached(job.startTime.plus(allowed))) {
      return Optional.empty();
    }
    String whyNotRunning =
        job.condition(RUNNING)
            .filter(running -> !running.holds())
            .map(running -> " It was not running: " + running.message())
            .orElse("");
    return Optional.of(
        Failure.of(
            "DeadlineExceeded",
            "The job did not end within the %d s of spec.runPolicy.activeDeadlineSeconds.%s"
                .formatted(allowed.toSeconds(), whyNotRunning)));
  }
}

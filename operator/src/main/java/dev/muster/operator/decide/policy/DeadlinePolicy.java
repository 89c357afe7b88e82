package dev.muster.operator.decide.policy;

import static dev.muster.api.v1.JobCondition.RUNNING;

import dev.muster.api.v1.Failure;
import dev.muster.operator.decide.decision.DecisionBuilder;
import dev.muster.plan.EffectiveRunPolicy;
import java.time.Duration;
import java.util.Optional;

/** Applies {@code runPolicy.activeDeadlineSeconds}. */
public final class DeadlinePolicy {
  private DeadlinePolicy() {}

  public static Optional<Failure> exceeded(EffectiveRunPolicy policy, DecisionBuilder decision) {
    Duration allowed = policy.activeDeadline().orElse(null);
    if (allowed == null
        || decision.startTime() == null
        || !decision.reached(decision.startTime().plus(allowed))) {
      return Optional.empty();
    }
    String whyNotRunning =
        decision
            .condition(RUNNING)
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

package dev.muster.operator.decide.policy;

import static dev.muster.api.v1.JobCondition.RESTARTING;

import dev.muster.api.v1.Failure;
import dev.muster.api.v1.Phase;
import dev.muster.operator.decide.decision.DecisionBuilder;
import dev.muster.operator.decide.decision.Transitions;
import dev.muster.operator.state.PodFailures;
import dev.muster.plan.EffectiveRunPolicy;

/**
 * Applies {@code runPolicy.backoffLimit}: whether a failed attempt is followed by another, and
 * when.
 */
public final class BackoffPolicy {
  private static final long FIRST_SECONDS = 5;
  private static final long LONGEST_SECONDS = 300;

  private BackoffPolicy() {}

  /**
   * Restarts a job whose attempt has failed. It fails instead if it has no restart left, or its
   * image can never run.
   */
  public static void restartOrFail(
      EffectiveRunPolicy policy, Failure failure, DecisionBuilder decision) {
    if (decision.restarts() < policy.backoffLimit()
        && !failure.reason().equals(PodFailures.UNSUPPORTED_IMAGE)) {
      Transitions.restart(decision, failure);
    } else {
      Transitions.fail(decision, failure);
    }
  }

  /** Whether the next attempt may begin. The pause doubles with each restart. */
  public static boolean elapsed(DecisionBuilder decision) {
    long seconds =
        Math.min(LONGEST_SECONDS, FIRST_SECONDS << Math.clamp(decision.restarts() - 1L, 0, 16));
    return decision.phase() != Phase.RESTARTING
        || decision.reached(decision.since(RESTARTING).plusSeconds(seconds));
  }
}

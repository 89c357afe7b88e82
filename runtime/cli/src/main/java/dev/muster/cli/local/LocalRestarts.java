package dev.muster.cli.local;

import dev.muster.api.v1.PodFailurePolicy.Action;
import dev.muster.api.v1.RestartStrategy;
import dev.muster.launcher.protocol.JobFailure;
import dev.muster.plan.EffectiveRunPolicy;

/** Decides, in place of the operator, whether a failed attempt is followed by another. */
final class LocalRestarts {
  private final EffectiveRunPolicy policy;
  private int restarts;

  LocalRestarts(EffectiveRunPolicy policy) {
    this.policy = policy;
  }

  /** Counts the failure if the policy says so. Nothing here can replace an agent that was lost. */
  boolean follow(String reason, int exitCode) {
    if (policy.restartStrategy() != RestartStrategy.IN_PLACE
        || reason.equals(JobFailure.AGENT_LOST)) {
      return false;
    }
    return switch (policy.actionFor(reason, exitCode, false).orElse(Action.COUNT)) {
      case FAIL_JOB -> false;
      case IGNORE -> true;
      case COUNT -> restarts++ < policy.backoffLimit();
    };
  }
}

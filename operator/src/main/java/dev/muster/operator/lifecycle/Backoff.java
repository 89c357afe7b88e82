package dev.muster.operator.lifecycle;

import static dev.muster.api.v1.JobCondition.RESTARTING;

import dev.muster.api.v1.Failure;
import dev.muster.api.v1.Phase;
import dev.muster.plan.EffectiveRunPolicy;

/** {@code runPolicy.backoffLimit}: whether a failed attempt is followed by another, and when. */
final class Backoff {
  private static final long FIRST_SECONDS = 5;
  private static final long LONGEST_SECONDS = 300;

  private Backoff() {}

  static boolean allowsRestart(EffectiveRunPolicy policy, Decision job, Failure failure) {
    return job.restarts < policy.backoffLimit()
        && !failure.reason().equals(Faults.UNSUPPORTED_IMAGE);
  }

  /** Whether the next attempt may begin. The pause doubles with each restart. */
  static boolean elapsed(Decision job) {
    long seconds = Math.min(LONGEST_SECONDS, FIRST_SECONDS << Math.clamp(job.restarts - 1L, 0, 16));
    return job.phase != Phase.RESTARTING || job.reached(job.since(RESTARTING).plusSeconds(seconds));
  }
}

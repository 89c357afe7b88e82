package dev.muster.operator.decide.policy;

import static dev.muster.api.v1.JobCondition.RESTARTING;
import static dev.muster.api.v1.JobCondition.RUNNING;

import dev.muster.api.v1.Phase;
import dev.muster.api.v1.RestartState;
import dev.muster.operator.decide.decision.DecisionBuilder;
import dev.muster.operator.decide.decision.Transitions;
import java.time.Duration;
import java.time.Instant;

/** Decides how long a job pauses between a failed attempt and the next. */
public final class BackoffPolicy {
  private static final long FIRST_SECONDS = 5;
  private static final long FIRST_SECONDS_IN_PLACE = 1;
  private static final long LONGEST_SECONDS = 300;

  /** The limit in place after a failure that counts, of which {@code backoffLimit} allows few. */
  private static final long LONGEST_SECONDS_IN_PLACE = 2;

  /** An attempt that has run for this long is not part of a crash loop. */
  private static final Duration HEALTHY = Duration.ofMinutes(1);

  private BackoffPolicy() {}

  /**
   * Sets the time of the next attempt, as the present one ends. The pause doubles with each failure
   * in a row. In new pods after a failure that counts or a preemption, it follows from the job's
   * restarts instead.
   */
  static void schedule(boolean counts, boolean preempted, DecisionBuilder decision) {
    RestartState state = decision.restartState().orElse(null);
    if (state == null) {
      return;
    }
    boolean ranWell =
        decision.holds(RUNNING) && !decision.now().isBefore(decision.since(RUNNING).plus(HEALTHY));
    int failures = ranWell ? 1 : state.failuresInARow() + 1;
    Instant notBefore = null;
    if (decision.keepsPods()) {
      long longest = counts ? LONGEST_SECONDS_IN_PLACE : LONGEST_SECONDS;
      notBefore = decision.now().plusSeconds(doubled(FIRST_SECONDS_IN_PLACE, failures, longest));
    } else if (!counts && !preempted) {
      notBefore = decision.now().plusSeconds(doubled(FIRST_SECONDS, failures, LONGEST_SECONDS));
    }
    decision.setBackoff(failures, notBefore);
  }

  /** Whether the next attempt may begin. */
  public static boolean elapsed(DecisionBuilder decision) {
    if (decision.phase() != Phase.RESTARTING || Transitions.isResizing(decision)) {
      return true;
    }
    long seconds = doubled(FIRST_SECONDS, decision.restarts(), LONGEST_SECONDS);
    return decision.reached(
        decision
            .restartState()
            .map(RestartState::notBefore)
            .map(Instant::parse)
            .orElse(decision.since(RESTARTING).plusSeconds(seconds)));
  }

  private static long doubled(long first, int count, long longest) {
    return Math.min(longest, first << Math.clamp(count - 1L, 0, 16));
  }
}

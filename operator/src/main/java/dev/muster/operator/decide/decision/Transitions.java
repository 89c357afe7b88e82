package dev.muster.operator.decide.decision;

import static dev.muster.api.v1.JobCondition.CREATED;
import static dev.muster.api.v1.JobCondition.FAILED;
import static dev.muster.api.v1.JobCondition.RESTARTING;
import static dev.muster.api.v1.JobCondition.RUNNING;
import static dev.muster.api.v1.JobCondition.SCALED;
import static dev.muster.api.v1.JobCondition.STALLED;
import static dev.muster.api.v1.JobCondition.SUCCEEDED;
import static dev.muster.api.v1.JobCondition.SUSPENDED;

import dev.muster.api.v1.Failure;
import dev.muster.api.v1.Phase;
import dev.muster.api.v1.RestartState;
import dev.muster.operator.state.RunReport;
import dev.muster.plan.JobPlan;
import java.time.Duration;

/**
 * The changes of a job's phase. Each sets the conditions and the fields that go with the new phase.
 */
public final class Transitions {
  /**
   * How often a blocked job is tried again: a change to a quota, an admission policy or an
   * attachment causes no event.
   */
  public static final Duration RETRY_BLOCKED = Duration.ofSeconds(5);

  private Transitions() {}

  /** Begins the next attempt. A job that has no runtime image yet gets this one, and keeps it. */
  public static void beginAttempt(JobPlan plan, String runtimeImage, DecisionBuilder decision) {
    if (decision.attempt == 0) {
      decision.restartState = RestartState.FIRST;
    }
    // A program takes a higher number to mean that it has run before. Kueue must not see the name
    // of a Workload twice, though.
    if (!decision.wasCorrectedBeforeStart() || plan.queueing().kueue().isPresent()) {
      decision.attempt++;
    }
    pend(decision, "Creating the pods of attempt " + decision.attempt + ".");
    if (decision.restartState != null && plan.restartsInPlace()) {
      decision.restartState =
          new RestartState(decision.attempt, decision.restartState.failuresInARow(), null);
    }
    if (decision.runtimeImage == null) {
      decision.runtimeImage = runtimeImage;
    }
    // The wait in Kueue does not count towards the deadline.
    if (decision.startTime == null && plan.queueing().kueue().isEmpty()) {
      decision.startTime = decision.now;
    }
  }

  /** Begins the next attempt in the pods that are left. */
  public static void beginAttemptInPlace(DecisionBuilder decision) {
    decision.attempt++;
    pend(decision, "Starting attempt " + decision.attempt + " in place.");
  }

  private static void pend(DecisionBuilder decision, String message) {
    decision.phase = Phase.PENDING;
    decision.report = RunReport.EMPTY;
    decision.restartState().ifPresent(state -> decision.setBackoff(state.failuresInARow(), null));

    decision.setCondition(CREATED, false, Reasons.STARTING, message);
    decision.setCondition(RUNNING, false, Reasons.STARTING, message);
    decision.clearCondition(RESTARTING, "Restarted", "Attempt " + decision.attempt + " has begun.");
    decision.clearCondition(SUSPENDED, "Resumed", "Attempt " + decision.attempt + " has begun.");
  }

  public static void run(JobPlan plan, DecisionBuilder decision) {
    decision.phase = Phase.RUNNING;
    String message = "%d rank(s) on %d worker(s).".formatted(plan.ranks(), plan.workers());
    decision.setCondition(RUNNING, true, "Running", message);
  }

  /** Has a job wait for what blocks it, or fail if that is permanent. */
  public static void block(DecisionBuilder decision, Blocker blocker) {
    if (!decision.holds(CREATED)) {
      decision.setCondition(CREATED, false, blocker.reason(), blocker.message());
    }
    if (blocker.permanent()) {
      decision.lastOutput = null;
      fail(decision, Failure.of(blocker.reason(), blocker.message()));
    } else {
      decision.setCondition(RUNNING, false, blocker.reason(), blocker.message());
      decision.recheckAt(decision.now.plus(RETRY_BLOCKED));
    }
  }

  /** Has a job wait for a pod that cannot be created, unless it has enough pods without that. */
  public static void blockCreation(JobPlan plan, DecisionBuilder decision, Blocker blocker) {
    if (plan.minWorkers().isPresent() && decision.holds(CREATED)) {
      decision.setCondition(SCALED, false, Reasons.POD_REFUSED, blocker.message());
      decision.recheckAt(decision.now.plus(RETRY_BLOCKED));
    } else {
      block(decision, blocker);
    }
  }

  public static void suspend(DecisionBuilder decision) {
    String message = "spec.runPolicy.suspend is true.";
    stopRunning(decision, Phase.SUSPENDED, SUSPENDED, "Suspended", message);
    decision.clearCondition(CREATED, "Suspended", message);
    decision.startTime = null;
    decision.giveUpPods();
  }

  /**
   * Ends a failed attempt, which another will follow.
   *
   * @param counts whether that spends one of the job's restarts
   */
  public static void restart(DecisionBuilder decision, Failure failure, boolean counts) {
    decision.restarts += counts ? 1 : 0;
    decision.failure = failure;
    stopRunning(decision, Phase.RESTARTING, RESTARTING, failure.reason(), failure.message());
  }

  /** Ends an attempt that has not failed, so that one of another size can follow. */
  public static void resize(DecisionBuilder decision, String message) {
    stopRunning(decision, Phase.RESTARTING, RESTARTING, Reasons.RESIZING, message);
  }

  /** Whether the job is between two attempts because of {@link #resize}. */
  public static boolean isResizing(DecisionBuilder decision) {
    return decision
        .condition(RESTARTING)
        .filter(restarting -> restarting.reason().equals(Reasons.RESIZING))
        .isPresent();
  }

  public static void fail(DecisionBuilder decision, Failure failure) {
    decision.failure = failure;
    decision.completionTime = decision.now;
    stopRunning(decision, Phase.FAILED, FAILED, failure.reason(), failure.message());
  }

  public static void succeed(DecisionBuilder decision) {
    decision.failure = null;
    decision.lastOutput = null;
    decision.completionTime = decision.now;
    stopRunning(
        decision, Phase.SUCCEEDED, SUCCEEDED, "Succeeded", "The launcher exited with code 0.");
  }

  /** Moves to a phase in which no ranks run. The condition Running always says why they do not. */
  private static void stopRunning(
      DecisionBuilder decision, Phase phase, String condition, String reason, String message) {
    if (phase != Phase.RESTARTING) {
      decision.clearCondition(RESTARTING, reason, message);
    }
    decision.clearCondition(STALLED, reason, message);
    if (!phase.finished()) {
      decision.clearCondition(SCALED, reason, message);
    }
    decision.phase = phase;
    decision.setCondition(RUNNING, false, reason, message);
    decision.setCondition(condition, true, reason, message);
  }
}

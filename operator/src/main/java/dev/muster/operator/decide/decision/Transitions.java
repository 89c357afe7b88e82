package dev.muster.operator.decide.decision;

import static dev.muster.api.v1.JobCondition.CREATED;
import static dev.muster.api.v1.JobCondition.FAILED;
import static dev.muster.api.v1.JobCondition.RESTARTING;
import static dev.muster.api.v1.JobCondition.RUNNING;
import static dev.muster.api.v1.JobCondition.STALLED;
import static dev.muster.api.v1.JobCondition.SUCCEEDED;
import static dev.muster.api.v1.JobCondition.SUSPENDED;

import dev.muster.api.v1.Failure;
import dev.muster.api.v1.Phase;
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
    decision.phase = Phase.PENDING;
    // A program takes a higher number to mean that it has run before. Kueue must not see the name
    // of
    // a Workload twice, though.
    if (!decision.wasCorrectedBeforeStart() || plan.queueing().kueue().isPresent()) {
      decision.attempt++;
    }
    decision.report = RunReport.EMPTY;
    if (decision.runtimeImage == null) {
      decision.runtimeImage = runtimeImage;
    }
    // The wait in Kueue does not count towards the deadline.
    if (decision.startTime == null && plan.queueing().kueue().isEmpty()) {
      decision.startTime = decision.now;
    }
    String message = "Creating the pods of attempt " + decision.attempt + ".";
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

  public static void suspend(DecisionBuilder decision) {
    String message = "spec.runPolicy.suspend is true.";
    stopRunning(decision, Phase.SUSPENDED, SUSPENDED, "Suspended", message);
    decision.clearCondition(CREATED, "Suspended", message);
    decision.startTime = null;
  }

  /** Ends a failed attempt, and spends one of the job's restarts on another. */
  public static void restart(DecisionBuilder decision, Failure failure) {
    decision.restarts++;
    decision.failure = failure;
    stopRunning(decision, Phase.RESTARTING, RESTARTING, failure.reason(), failure.message());
  }

  /**
   * Ends a preempted attempt, without spending a restart. A job that goes back to its queue gets a
   * new deadline, as does one that Kueue suspends.
   */
  public static void preempt(JobPlan plan, DecisionBuilder decision, Failure cause) {
    decision.failure = cause;
    stopRunning(decision, Phase.RESTARTING, RESTARTING, cause.reason(), cause.message());
    if (plan.queueing().kueue().isPresent()) {
      decision.startTime = null;
    }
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
    decision.phase = phase;
    decision.setCondition(RUNNING, false, reason, message);
    decision.setCondition(condition, true, reason, message);
  }
}

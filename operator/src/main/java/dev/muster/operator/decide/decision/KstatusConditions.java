package dev.muster.operator.decide.decision;

import static dev.muster.api.v1.JobCondition.FAILED;
import static dev.muster.api.v1.JobCondition.RECONCILING;
import static dev.muster.api.v1.JobCondition.RUNNING;
import static dev.muster.api.v1.JobCondition.STALLED;
import static dev.muster.api.v1.JobCondition.SUCCEEDED;
import static dev.muster.api.v1.JobCondition.SUSPENDED;

import dev.muster.api.v1.JobCondition;
import dev.muster.api.v1.MPIJobStatus;
import dev.muster.api.v1.Phase;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;

/**
 * The conditions that Flux and Helm read, through kstatus. kstatus takes the first of them that is
 * True: Reconciling means in progress, and Stalled means failed. With neither, a job counts as
 * done.
 */
public final class KstatusConditions {
  /** With Reconciling first, a running job whose ranks wait is still in progress. */
  static final Comparator<JobCondition> ORDER =
      Comparator.comparingInt(one -> -List.of(STALLED, RECONCILING).indexOf(one.type()));

  private KstatusConditions() {}

  /** Whether a condition only repeats another one for kstatus, and so needs no event. */
  public static boolean repeats(JobCondition condition, MPIJobStatus status) {
    return condition.type().equals(RECONCILING)
        || (condition.type().equals(STALLED) && status.phase() == Phase.FAILED);
  }

  /** Takes one derived condition. */
  interface Setter {
    void set(String type, boolean holds, String reason, String message);
  }

  /**
   * Derives Reconciling, and the Stalled of a failed job, from the phase and the other conditions.
   */
  static void derive(
      Phase phase, Function<String, Optional<JobCondition>> conditions, Setter setter) {
    String state =
        switch (phase) {
          case SUCCEEDED -> SUCCEEDED;
          case FAILED -> FAILED;
          case SUSPENDED -> SUSPENDED;
          case PENDING, RUNNING, RESTARTING -> RUNNING;
        };
    if (state.equals(RUNNING)) {
      conditions
          .apply(RUNNING)
          .ifPresentOrElse(
              running -> setter.set(RECONCILING, true, running.reason(), running.message()),
              () -> setter.set(RECONCILING, true, Reasons.STARTING, "The job has not begun."));
    } else {
      setter.set(RECONCILING, false, state, "The job is not meant to run now.");
    }
    if (phase == Phase.FAILED) {
      conditions
          .apply(FAILED)
          .ifPresent(failed -> setter.set(STALLED, true, failed.reason(), failed.message()));
    }
  }
}

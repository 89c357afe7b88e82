package dev.muster.launcher.attempt;

import dev.muster.diagnosis.Diagnosis;
import dev.muster.launcher.os.Signal;
import dev.muster.launcher.protocol.JobFailure;
import java.util.Optional;
import java.util.Set;

/**
 * How a launcher's command has ended, from which the attempt's result follows.
 *
 * @param signal what the command was sent, if it was stopped
 * @param prompt whether it ended right after its last call of mpiexec
 * @param lostWorker the first worker that was lost, even if that was noticed only after the end
 * @param lostInSilence whether that worker fell silent, and did not close its link
 */
record CommandEnd(
    int exitCode,
    Stop stop,
    Signal signal,
    boolean prompt,
    Optional<JobFailure> lostWorker,
    boolean lostInSilence) {

  /** The ways in which a program fails when a peer's node has died. */
  private static final Set<String> EFFECTS_OF_A_DEAD_NODE =
      Set.of(
          "RankFailed", JobFailure.UNCAUGHT_EXCEPTION, JobFailure.MPI_ERROR, Diagnosis.PEER_LOST);

  /** What first happened, while the command ran, that it must end for. */
  enum Stop {
    NONE,
    SIGNAL,
    REQUEST,
    WORKER_LOST
  }

  static JobFailure interruption(Signal signal) {
    String evidence = "The job was stopped by SIG" + signal.name() + ".";
    return JobFailure.ofJob(
        new Diagnosis(JobFailure.INTERRUPTED, evidence, ""), 128 + signal.number());
  }

  /** Decides the result of a script, or of a command that is only one call of mpiexec. */
  AttemptResult result(CallHistory calls, boolean isMpiexec) {
    Optional<JobFailure> first = isMpiexec ? failureOfMpiexec(calls) : failureOfScript(calls);
    Optional<JobFailure> failure =
        first.filter(this::followsFromTheLoss).isPresent() ? lostWorker : first;
    int code =
        failure
            .filter(_ -> exitCode == 0 || failure.equals(lostWorker))
            .map(JobFailure::exitCode)
            .orElse(exitCode);
    boolean stopped =
        stop == Stop.REQUEST && failure.filter(CommandEnd::isInterruption).isPresent();
    return new AttemptResult(code, calls.outcome(failure), stopped, !calls.isEmpty());
  }

  /** mpiexec knows its own outcome, unless it was stopped for a worker that it did not use. */
  private Optional<JobFailure> failureOfMpiexec(CallHistory calls) {
    Optional<JobFailure> own = failureByExitCode(calls);
    return stop == Stop.WORKER_LOST && own.filter(CommandEnd::isInterruption).isPresent()
        ? lostWorker
        : own;
  }

  /**
   * A script that was stopped, or has lost a worker, has not succeeded whatever its exit code. It
   * may have saved its work, and have more to do.
   */
  private Optional<JobFailure> failureOfScript(CallHistory calls) {
    if (stop == Stop.SIGNAL || stop == Stop.REQUEST) {
      return Optional.of(interruption(signal));
    }
    Optional<JobFailure> own = failureByExitCode(calls);
    if (lostWorker.isPresent() && (stop == Stop.WORKER_LOST || calls.lostAgent().isPresent())) {
      // The call's diagnosis of the loss has a remedy, which the launcher's own lacks.
      return own.isPresent() && own.equals(calls.lostAgent()) ? own : lostWorker;
    }
    return own;
  }

  /** A rank's network may give up on a dead node long before the host timeout has passed. */
  private boolean followsFromTheLoss(JobFailure failure) {
    return lostInSilence
        && EFFECTS_OF_A_DEAD_NODE.contains(failure.diagnosis().reason())
        && lostWorker.filter(lost -> !lost.host().equals(failure.host())).isPresent();
  }

  private Optional<JobFailure> failureByExitCode(CallHistory calls) {
    return exitCode == 0
        ? Optional.empty()
        : calls.causeOf(exitCode, prompt).or(() -> Optional.of(calls.ownFailure(exitCode, prompt)));
  }

  private static boolean isInterruption(JobFailure failure) {
    return failure.diagnosis().reason().equals(JobFailure.INTERRUPTED);
  }
}

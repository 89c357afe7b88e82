package dev.muster.launcher.attempt;

import dev.muster.launcher.protocol.JobFailure;
import dev.muster.launcher.report.JobOutcome;
import dev.muster.launcher.report.TerminationLog;
import java.util.Optional;

/**
 * How an attempt has ended.
 *
 * @param exitCode what the launcher exits with; 0 only if the outcome has no failure
 * @param outcome the cause of a failure, with the fabrics and the warnings of all calls
 * @param stopped whether it ended because its runner's caller asked for that
 * @param hadCalls whether any call of mpiexec has ended in it
 */
public record AttemptResult(int exitCode, JobOutcome outcome, boolean stopped, boolean hadCalls) {
  /** The reason of a failure that is the command's own, and not that of one of its calls. */
  static final String LAUNCHER_FAILED = "LauncherFailed";

  /** Returns the result of an attempt whose command did not start. */
  public static AttemptResult of(JobFailure failure) {
    return new AttemptResult(failure.exitCode(), JobOutcome.of(failure), false, false);
  }

  /**
   * Writes the termination message. Unless Muster has a diagnosis, a message that the command wrote
   * itself stays. A command that failed before any call gets none, so that the kubelet takes the
   * end of its log.
   */
  public void record(TerminationLog log) {
    Optional<String> reason = outcome.failure().map(failure -> failure.diagnosis().reason());
    boolean commands = reason.equals(Optional.of(LAUNCHER_FAILED));
    boolean diagnosed = reason.isPresent() && !commands;
    if (diagnosed || (!log.hasContent() && (hadCalls || !commands))) {
      log.write(outcome);
    }
  }
}

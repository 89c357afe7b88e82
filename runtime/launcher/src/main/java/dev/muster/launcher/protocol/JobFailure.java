package dev.muster.launcher.protocol;

import dev.muster.diagnosis.Diagnosis;
import java.util.List;
import java.util.stream.Stream;

/**
 * Why a job has failed.
 *
 * @param diagnosis its evidence already names the rank and the host
 * @param rank the rank at fault, or {@link #NO_RANK}
 * @param host the name of the host at fault, or empty
 * @param exitCode what mpiexec exits with; never 0
 * @param stderr the end of the rank's stderr, or empty
 * @param notes lines to show under the diagnosis, such as a stack trace
 */
public record JobFailure(
    Diagnosis diagnosis, int rank, String host, int exitCode, String stderr, List<String> notes) {
  public static final int NO_RANK = -1;

  /**
   * The exit code when nothing was started, because an option, a host list or a setting is wrong.
   */
  public static final int BAD_INPUT_CODE = 2;

  public static final String AGENT_LOST = "AgentLost";
  public static final String INTERRUPTED = "Interrupted";
  public static final String MPIEXEC_LOST = "MpiexecLost";
  public static final String LIBRARY_MISSING = "LibraryMissing";
  public static final String UNCAUGHT_EXCEPTION = "UncaughtException";

  /** Another MPI has ended a rank for an error, as it does when the rank loses a peer. */
  public static final String MPI_ERROR = "MpiError";

  public static JobFailure ofJob(Diagnosis diagnosis, int exitCode) {
    return new JobFailure(diagnosis, NO_RANK, "", exitCode, "", List.of());
  }

  public static JobFailure ofHost(String host, Diagnosis diagnosis) {
    return new JobFailure(diagnosis, NO_RANK, host, 1, "", List.of());
  }

  /**
   * Makes a rank's failure. The given evidence follows "rank 2 on host2", as in "exited with code
   * 3."
   */
  public static JobFailure ofRank(int rank, String host, int exitCode, Diagnosis what) {
    String evidence = "rank " + rank + " on " + host + " " + what.evidence();
    return new JobFailure(
        new Diagnosis(what.reason(), evidence, what.remedy()), rank, host, exitCode, "", List.of());
  }

  public JobFailure withStderr(String tail) {
    return new JobFailure(diagnosis, rank, host, exitCode, tail, notes);
  }

  public JobFailure withNotes(List<String> more) {
    List<String> all = Stream.concat(notes.stream(), more.stream()).toList();
    return new JobFailure(diagnosis, rank, host, exitCode, stderr, all);
  }

  public JobFailure withRemedy(String remedy) {
    Diagnosis better = new Diagnosis(diagnosis.reason(), diagnosis.evidence(), remedy);
    return new JobFailure(better, rank, host, exitCode, stderr, notes);
  }

  /** Whether this often follows from another failure, whose report may still be on its way. */
  public boolean isEffect() {
    return diagnosis.reason().equals(Diagnosis.PEER_LOST) || diagnosis.reason().equals(MPI_ERROR);
  }
}

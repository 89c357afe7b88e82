package dev.muster.launcher.protocol;

import java.util.List;
import java.util.Map;

/**
 * One of a job's programs. Its ranks reach from its first to the next program's first.
 *
 * @param number its place on the command line, which MPI calls {@code MPI_APPNUM}
 * @param environment what to set on top of the job's environment
 * @param directory where its ranks run; empty for the agent's directory
 */
public record App(
    int number,
    int firstRank,
    List<String> command,
    Map<String, String> environment,
    String directory) {

  /**
   * A variable of a job that names the directory which a launcher's script has entered. On a host
   * that has it, it takes the place of the agent's directory.
   */
  public static final String SCRIPT_DIRECTORY = "MUSTER_SCRIPT_DIRECTORY";

  /**
   * A variable of a job that an agent adds if other jobs may share its host. It is the index of the
   * first GPU that the job's ranks take there.
   */
  public static final String FIRST_GPU = "MUSTER_FIRST_GPU";

  /** The one that a rank runs, of programs in the order of their ranks. */
  public static App of(int rank, List<App> apps) {
    int low = 0;
    int high = apps.size() - 1;
    while (low < high) {
      int middle = (low + high + 1) >>> 1;
      if (apps.get(middle).firstRank <= rank) {
        low = middle;
      } else {
        high = middle - 1;
      }
    }
    return apps.get(low);
  }
}

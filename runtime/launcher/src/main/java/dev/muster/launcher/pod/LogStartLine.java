package dev.muster.launcher.pod;

import java.util.Map;

/**
 * The line that begins the launcher's log in a job of {@code muster submit}. A kubelet serves only
 * the newest file of a log that it has rotated, and nothing else tells that from a whole log.
 */
public final class LogStartLine {
  /** A launcher prints the line if this variable is set. */
  public static final String VARIABLE = "MUSTER_SUBMIT_LOG_START";

  public static final String LINE = "muster: the job's output starts here.\n";

  private LogStartLine() {}

  public static void print(Map<String, String> environment) {
    if (environment.containsKey(VARIABLE)) {
      System.out.print(LINE);
      System.out.flush();
    }
  }
}

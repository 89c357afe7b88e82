package dev.muster.settings;

/**
 * The names of a job's shared-memory files. A rank creates its own file, and its agent removes any
 * that are left.
 */
public final class ShmNames {
  private ShmNames() {}

  /**
   * What the names of all files that may be shared begin with. The rank's number follows.
   *
   * @param job the name of the job's PMI key-value space
   * @param scope the value of {@link RankVariables#SHM_SCOPE}, or empty
   */
  public static String prefix(String job, String scope) {
    return stem(job) + clean(scope) + "-";
  }

  /** What the names begin with in every scope, and in the jobs that are named after this one. */
  public static String stem(String job) {
    return clean("muster-" + job + "-");
  }

  private static String clean(String name) {
    StringBuilder clean = new StringBuilder();
    for (int i = 0; i < name.length(); i = name.offsetByCodePoints(i, 1)) {
      char next = name.charAt(i);
      boolean isSafe = next == '-' || (next < 128 && Character.isLetterOrDigit(next));
      clean.append(isSafe ? next : '_');
    }
    return clean.toString();
  }
}

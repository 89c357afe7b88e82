package dev.muster.launcher.pmix;

import java.util.Map;

/** The variables in which mpiexec tells its agents what they cannot know of a PMIx job. */
public final class PmixVariables {
  /**
   * The job's name in PMIx. It is also the password of the agents' servers, so it must appear
   * nowhere but in the ranks' environment, which other users cannot read.
   */
  public static final String NAMESPACE = "PMIX_NAMESPACE";

  /** This is set if mpiexec's jobs run on several machines, or a spawn may make them do so. */
  public static final String SEVERAL_MACHINES = "PMIX_MUSTER_SEVERAL_MACHINES";

  static final String UNIVERSE_SIZE = "OMPI_UNIVERSE_SIZE";
  static final String HOSTS = "OMPI_MCA_orte_num_nodes";

  private PmixVariables() {}

  /**
   * Returns the namespace of the first job, which has the number 0, or of a spawned one. Open MPI 5
   * hashes what precedes the at sign to 16 bits, so only the number keeps two jobs surely apart.
   *
   * @param secret random text, without a dot or an at sign
   */
  public static String namespace(String secret, int job) {
    return job == 0 ? secret : secret + "@" + job;
  }

  /** Returns the variables of a job. */
  public static Map<String, String> of(String namespace, int universeSize, int hosts) {
    return Map.of(
        NAMESPACE,
        namespace,
        UNIVERSE_SIZE,
        String.valueOf(universeSize),
        HOSTS,
        String.valueOf(hosts));
  }
}

package dev.muster.launcher.pmix;

import java.util.Map;

/** The variables in which mpiexec tells its agents what they cannot know of a PMIx job. */
public final class PmixVariables {
  /**
   * The job's name in PMIx. It is also the password of the agents' servers, so it must appear
   * nowhere but in the ranks' environment, which other users cannot read.
   */
  public static final String NAMESPACE = "PMIX_NAMESPACE";

  static final String UNIVERSE_SIZE = "OMPI_UNIVERSE_SIZE";
  static final String HOSTS = "OMPI_MCA_orte_num_nodes";

  private PmixVariables() {}

  /**
   * Returns the variables of a job.
   *
   * @param secret random text, without a dot or an at sign
   */
  public static Map<String, String> of(String secret, int universeSize, int hosts) {
    return Map.of(
        NAMESPACE,
        secret,
        UNIVERSE_SIZE,
        String.valueOf(universeSize),
        HOSTS,
        String.valueOf(hosts));
  }
}

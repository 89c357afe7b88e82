package dev.muster.settings;

/** The environment variables through which an agent tells a rank about its job. */
public final class RankVariables {
  public static final String PMI_FD = "PMI_FD";
  public static final String PMI_RANK = "PMI_RANK";
  public static final String PMI_SIZE = "PMI_SIZE";

  /** With {@link #PMI_ID}, what another launcher may give in place of the three above. */
  public static final String PMI_PORT = "PMI_PORT";

  public static final String PMI_ID = "PMI_ID";

  /** The rank's index among the ranks of its agent, under MPICH's name. */
  public static final String LOCAL_RANK = "MPI_LOCALRANKID";

  /** How many ranks its agent runs, under MPICH's name. */
  public static final String LOCAL_SIZE = "MPI_LOCALNRANKS";

  /** A stream socket to the agent, on which the rank writes {@code RankReport} lines. */
  public static final String AGENT_FD = "MUSTER_AGENT_FD";

  /**
   * The number of {@link #PMI_FD}, a colon, and what its link in /proc says. By this a process
   * knows whether it has inherited that socket, or has something else under the same number.
   */
  public static final String PMI_SOCKET = "MUSTER_PMI_SOCKET";

  /**
   * An unlinked file of the agent's. A child that runs alone, and not as its rank, writes a byte at
   * the offset {@link #LOCAL_RANK}.
   */
  public static final String LONE_CHILDREN = "MUSTER_LONE_CHILDREN";

  /** The name that the hostfile gives the rank's host, for diagnoses. */
  public static final String HOST = "MUSTER_HOST";

  /** How many CPUs the agent's ranks have between them: the cpuset or the quota, if less. */
  public static final String HOST_CPUS = "MUSTER_HOST_CPUS";

  /**
   * A string of digits. Ranks with different scopes never share memory, as if on different hosts.
   */
  public static final String SHM_SCOPE = "MUSTER_SHM_SCOPE";

  /** The number of a spawned job among those of its mpiexec, from 1. Other jobs do not have it. */
  public static final String SPAWNED_JOB = "MUSTER_SPAWNED_JOB";

  /** The {@code MPI_APPNUM} that the info of a spawn chose, unless it is empty. */
  public static final String APPNUM = "MUSTER_APPNUM";

  /** The agent's own Java, for the library of C and Fortran to start. */
  public static final String JAVA_HOME = "MUSTER_JAVA_HOME";

  private RankVariables() {}
}

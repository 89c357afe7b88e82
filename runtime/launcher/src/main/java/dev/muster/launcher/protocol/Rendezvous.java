package dev.muster.launcher.protocol;

/**
 * How one host's ranks find the others without MPI, as those of PyTorch do.
 *
 * @param groupRank the host's index among those that have ranks, in the order of their first ranks
 * @param groups how many hosts have ranks
 * @param iface the interface over which the host reaches the others; empty if none was found
 * @param masterAddress the address of rank 0's host on that network
 * @param masterPort a free port of that host; 0 if it has none
 */
public record Rendezvous(
    int groupRank, int groups, String iface, String masterAddress, int masterPort) {
  /** This is for a command that is no rank of a job. */
  public static final Rendezvous NONE = new Rendezvous(0, 0, "", "", 0);

  /** The interface of a job that runs on one machine. */
  public static final String LOOPBACK = "lo";
}

package dev.muster.launcher.options;

/**
 * How ranks are spread over the slots of their hosts.
 *
 * @param cyclic whether each host gets one rank before any gets its next
 * @param noLocal whether the host of mpiexec is left out
 */
public record Mapping(
    boolean cyclic, Ranking ranking, Oversubscription oversubscription, boolean noLocal) {
  /** How the ranks are numbered, once each host has its share of them. */
  public enum Ranking {
    AS_MAPPED,
    BY_SLOT,
    BY_NODE
  }

  /** What happens to the ranks for which there is no slot. */
  public enum Oversubscription {
    /** They start again at the first slot, as under Hydra. */
    WRAP,
    /** They are shared equally among the hosts, as under Open MPI. */
    SPREAD,
    REFUSE
  }
}

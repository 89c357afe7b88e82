package dev.muster.collective.selection;

import dev.muster.collective.CollectiveKind;
import dev.muster.collective.HostHierarchy;
import dev.muster.collective.Subgroup;

/**
 * The algorithms that a {@link TuningTable} chooses among. Each has a class of the same name, which
 * gives its cost. Tuning files hold these names, so they must not change.
 */
public enum Algorithm {
  DISSEMINATION_BARRIER(CollectiveKind.BARRIER),
  TWO_LEVEL_BARRIER(CollectiveKind.BARRIER),
  LINEAR_BARRIER(CollectiveKind.BARRIER),
  BINOMIAL_BROADCAST(CollectiveKind.BROADCAST),
  SCATTERED_BROADCAST(CollectiveKind.BROADCAST),
  TWO_LEVEL_BROADCAST(CollectiveKind.BROADCAST),
  BINOMIAL_REDUCE(CollectiveKind.REDUCE),
  SCATTERED_REDUCE(CollectiveKind.REDUCE),
  TWO_LEVEL_REDUCE(CollectiveKind.REDUCE),
  RECURSIVE_DOUBLING_ALL_REDUCE(CollectiveKind.ALL_REDUCE),
  RING_ALL_REDUCE(CollectiveKind.ALL_REDUCE),
  TWO_LEVEL_ALL_REDUCE(CollectiveKind.ALL_REDUCE),
  LINEAR_ALL_REDUCE(CollectiveKind.ALL_REDUCE),
  ROOTED_REDUCE_SCATTER(CollectiveKind.REDUCE_SCATTER),
  PAIRWISE_REDUCE_SCATTER(CollectiveKind.REDUCE_SCATTER),
  LINEAR_GATHER(CollectiveKind.GATHER),
  BINOMIAL_GATHER(CollectiveKind.GATHER),
  LINEAR_SCATTER(CollectiveKind.SCATTER),
  BINOMIAL_SCATTER(CollectiveKind.SCATTER),
  BRUCK_ALL_GATHER(CollectiveKind.ALL_GATHER),
  RING_ALL_GATHER(CollectiveKind.ALL_GATHER),
  TWO_LEVEL_ALL_GATHER(CollectiveKind.ALL_GATHER),
  PAIRWISE_ALL_TO_ALL(CollectiveKind.ALL_TO_ALL),
  BRUCK_ALL_TO_ALL(CollectiveKind.ALL_TO_ALL);

  private final CollectiveKind collective;

  Algorithm(CollectiveKind collective) {
    this.collective = collective;
  }

  public CollectiveKind collective() {
    return collective;
  }

  /**
   * Whether it gives the right result in this subgroup, for an operation that does or does not
   * commute.
   */
  boolean suits(Subgroup subgroup, boolean commutative) {
    HostHierarchy hosts = subgroup.hosts();
    return switch (this) {
      case TWO_LEVEL_BARRIER, TWO_LEVEL_BROADCAST -> hosts != null;
      case TWO_LEVEL_REDUCE, TWO_LEVEL_ALL_REDUCE ->
          hosts != null && (commutative || hosts.consecutive);
      case TWO_LEVEL_ALL_GATHER -> hosts != null && hosts.consecutive;
      case RING_ALL_REDUCE -> commutative && subgroup.size() > 1;
      case SCATTERED_REDUCE, PAIRWISE_REDUCE_SCATTER -> commutative;
      default -> true;
    };
  }
}

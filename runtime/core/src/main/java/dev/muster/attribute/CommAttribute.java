package dev.muster.attribute;

import dev.muster.group.SpecialRanks;
import dev.muster.pointtopoint.PointToPoint;
import dev.muster.rank.Rank;

/**
 * The predefined attributes of a communicator, which every communicator has. {@code
 * MPI_LASTUSEDCODE} is not among them, as each binding numbers its own error codes.
 */
public enum CommAttribute {
  TAG_UB,
  /** Its value is a rank, as the core numbers the special ranks. */
  HOST,
  /** Its value is a rank, as the core numbers the special ranks. */
  IO,
  WTIME_IS_GLOBAL,
  APPNUM,
  UNIVERSE_SIZE;

  public int valueAt(Rank rank) {
    return switch (this) {
      case TAG_UB -> Integer.MAX_VALUE;
      case HOST -> SpecialRanks.PROC_NULL; // No rank is a host process.
      case IO -> PointToPoint.ANY_SOURCE; // Every rank can do input and output.
      case WTIME_IS_GLOBAL -> 0;
      case APPNUM -> rank.application();
      case UNIVERSE_SIZE -> rank.spawner().universeSize();
    };
  }
}

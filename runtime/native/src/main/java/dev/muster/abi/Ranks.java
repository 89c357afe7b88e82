package dev.muster.abi;

import static dev.muster.abi.Abi.MPI_ANY_SOURCE;
import static dev.muster.abi.Abi.MPI_PROC_NULL;
import static dev.muster.abi.Abi.MPI_ROOT;

import dev.muster.group.SpecialRanks;
import dev.muster.pointtopoint.PointToPoint;

/** The special ranks, whose numbers differ between the ABI and the core. */
final class Ranks {
  private Ranks() {}

  /** In either direction. */
  static int translate(int rank) {
    return switch (rank) {
      case MPI_PROC_NULL -> SpecialRanks.PROC_NULL;
      case MPI_ANY_SOURCE -> PointToPoint.ANY_SOURCE;
      case MPI_ROOT -> SpecialRanks.ROOT;
      case SpecialRanks.ROOT -> MPI_ROOT;
      default -> rank;
    };
  }
}

package dev.muster.abi.argument;

import static dev.muster.abi.constant.Constants.MPI_ANY_SOURCE;
import static dev.muster.abi.constant.Constants.MPI_PROC_NULL;
import static dev.muster.abi.constant.Constants.MPI_ROOT;

import dev.muster.group.SpecialRanks;
import dev.muster.pointtopoint.PointToPoint;

/** Translates MPI_PROC_NULL, MPI_ANY_SOURCE and MPI_ROOT, whose numbers differ in the core. */
public final class RankConstants {
  private RankConstants() {}

  /** Translates in either direction, since the mapping only swaps pairs of numbers. */
  public static int translate(int rank) {
    return switch (rank) {
      case MPI_PROC_NULL -> SpecialRanks.PROC_NULL;
      case MPI_ANY_SOURCE -> PointToPoint.ANY_SOURCE;
      case MPI_ROOT -> SpecialRanks.ROOT;
      case SpecialRanks.ROOT -> MPI_ROOT;
      default -> rank;
    };
  }
}

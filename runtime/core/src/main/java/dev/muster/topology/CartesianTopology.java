package dev.muster.topology;

import dev.muster.check.Arguments;
import dev.muster.diagnosis.CallException;
import dev.muster.diagnosis.ErrorClass;
import dev.muster.group.SpecialRanks;
import java.util.Arrays;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** A Cartesian topology. Ranks are in row-major order. */
public final class CartesianTopology implements Topology {
  private final int[] dims;
  private final boolean[] periods;
  private final int size;
  private final int[] ownCoordinates;

  private CartesianTopology(int[] dims, boolean[] periods, int rank) {
    this.dims = dims;
    this.periods = periods;
    this.size = Arrays.stream(dims).reduce(1, (a, b) -> a * b);
    this.ownCoordinates = coordinates(rank);
  }

  /** Checks a grid's shape against the size of the communicator, and returns the grid's size. */
  public static int size(int @Nullable [] dims, boolean @Nullable [] periods, int ranks) {
    int[] lengths = Arguments.array("dims", dims, 0);
    Arguments.length("periods", Arguments.given("periods", periods).length, lengths.length);
    long size = 1;
    for (int i = 0; i < lengths.length; i++) {
      size *= lengths[i];
      if (size <= 0 || size > ranks) {
        throw new CallException(
            ErrorClass.DIMS,
            "dims is %s: each must be 1 or more, and their product at most the %d ranks"
                .formatted(Arrays.toString(lengths), ranks));
      }
    }
    return (int) size;
  }

  /** Makes the grid as one rank sees it. The shape must have passed {@link #size}. */
  public static CartesianTopology of(int[] dims, boolean[] periods, int rank) {
    return new CartesianTopology(dims.clone(), Arrays.copyOf(periods, dims.length), rank);
  }

  public int[] dims() {
    return dims.clone();
  }

  public boolean[] periods() {
    return periods.clone();
  }

  public int[] coordinates(int rank) {
    Arguments.rank(ErrorClass.RANK, "rank", rank, size);
    int[] coordinates = new int[dims.length];
    int rest = rank;
    for (int i = dims.length - 1; i >= 0; i--) {
      coordinates[i] = rest % dims[i];
      rest /= dims[i];
    }
    return coordinates;
  }

  /** The rank at some coordinates, which wrap around in a periodic dimension. */
  public int rankAt(int @Nullable [] coordinates) {
    int[] at = Arguments.array("coords", coordinates, dims.length);
    int rank = 0;
    for (int i = 0; i < dims.length; i++) {
      if (!periods[i] && (at[i] < 0 || at[i] >= dims[i])) {
        throw new CallException(
            ErrorClass.ARG,
            "coords[%d] is %d, but that dimension is not periodic and has 0 to %d"
                .formatted(i, at[i], dims[i] - 1));
      }
      rank = rank * dims[i] + Math.floorMod(at[i], dims[i]);
    }
    return rank;
  }

  /** The rank that is some steps from this one, or PROC_NULL if that is beyond the edge. */
  public int neighbour(int direction, long steps) {
    if (direction < 0 || direction >= dims.length) {
      throw new CallException(
          ErrorClass.DIMS,
          "direction "
              + direction
              + " is out of range: the grid has "
              + dims.length
              + " dimensions");
    }
    long moved = ownCoordinates[direction] + steps;
    if (!periods[direction] && (moved < 0 || moved >= dims[direction])) {
      return SpecialRanks.PROC_NULL;
    }
    int[] at = ownCoordinates.clone();
    at[direction] = Math.floorMod(moved, dims[direction]);
    return rankAt(at);
  }

  /** The grid of the dimensions that remain, as this rank sees it. */
  public CartesianTopology keep(boolean @Nullable [] remain) {
    boolean[] kept = Arguments.given("remainDims", remain);
    Arguments.length("remainDims", kept.length, dims.length);
    int[] axes = IntStream.range(0, dims.length).filter(i -> kept[i]).toArray();
    boolean[] keptPeriods = new boolean[axes.length];
    int rank = 0;
    for (int i = 0; i < axes.length; i++) {
      keptPeriods[i] = periods[axes[i]];
      rank = rank * dims[axes[i]] + ownCoordinates[axes[i]];
    }
    return new CartesianTopology(
        Arrays.stream(axes).map(axis -> dims[axis]).toArray(), keptPeriods, rank);
  }

  /**
   * The color for {@code MPI_Cart_sub}: equal for ranks that differ only in the dimensions that
   * remain.
   */
  public int sliceOf(boolean[] remain) {
    return rankAt(
        IntStream.range(0, dims.length).map(i -> remain[i] ? 0 : ownCoordinates[i]).toArray());
  }

  /** For each dimension, the rank before and the rank after. */
  @Override
  public int[] sources() {
    return IntStream.range(0, 2 * dims.length)
        .map(i -> neighbour(i / 2, i % 2 == 0 ? -1 : 1))
        .toArray();
  }

  @Override
  public int[] destinations() {
    return sources();
  }
}

package mpi;

/** A grid's shape, and one rank's coordinates in it. */
public final class CartParms {
  private final int[] dims;
  private final boolean[] periods;
  private final int[] coords;

  CartParms(int[] dims, boolean[] periods, int[] coords) {
    this.dims = dims;
    this.periods = periods;
    this.coords = coords;
  }

  /** Returns the number of dimensions. */
  public int getDimCount() {
    return dims.length;
  }

  /** Returns the number of ranks along a dimension. */
  public int getDim(int i) {
    return dims[Errors.index(i, dims.length)];
  }

  /** Returns whether a dimension wraps around. */
  public boolean getPeriod(int i) {
    return periods[Errors.index(i, periods.length)];
  }

  /** Returns the rank's coordinate in a dimension. */
  public int getCoord(int i) {
    return coords[Errors.index(i, coords.length)];
  }
}

package mpi;

import static java.util.Objects.requireNonNull;

import dev.muster.communicator.TopologyConstructors;
import dev.muster.topology.CartesianTopology;
import dev.muster.topology.Dimensions;

/** A communicator whose ranks form a grid, in row-major order. */
public final class CartComm extends Intracomm {
  CartComm() {}

  @Override
  public CartComm clone() {
    return dup();
  }

  @Override
  public CartComm dup() {
    return duplicate(new CartComm());
  }

  @Override
  public CartComm iDup() {
    return startDuplicate(new CartComm());
  }

  @Override
  public CartComm dupWithInfo(Info info) {
    return duplicate(new CartComm(), info);
  }

  /** Returns the grid's shape and this rank's coordinates. */
  public CartParms getTopo() {
    return get(() -> new CartParms(grid().dims(), grid().periods(), grid().coordinates(getRank())));
  }

  /** Returns the rank at some coordinates, which wrap around in a periodic dimension. */
  public int getRank(int[] coords) {
    return get(() -> grid().rankAt(coords));
  }

  /** Returns the coordinates of a rank. */
  public int[] getCoords(int rank) {
    return get(() -> grid().coordinates(rank));
  }

  /**
   * Returns the ranks that are {@code disp} steps before and after this one in a dimension. Beyond
   * the edge of the grid, the rank is {@link MPI#PROC_NULL}.
   */
  public ShiftParms shift(int direction, int disp) {
    return get(
        () ->
            new ShiftParms(
                grid().neighbour(direction, -(long) disp), grid().neighbour(direction, disp)));
  }

  /**
   * Creates the subgrid that contains this rank and has the dimensions that remain. It is
   * collective.
   */
  public CartComm sub(boolean[] remainDims) {
    return derive(
        new CartComm(), parent -> TopologyConstructors.subGrid(parent, grid(), remainDims));
  }

  /** Returns the rank that this one would have in another grid, or {@link MPI#UNDEFINED}. */
  public int map(int[] dims, boolean[] periods) {
    return get(
        () ->
            getRank() < CartesianTopology.size(dims, periods, getSize())
                ? getRank()
                : MPI.UNDEFINED);
  }

  /**
   * Replaces the zeros in {@code dims} so that the grid has {@code nnodes} ranks, as evenly as
   * possible.
   */
  public static void createDims(int nnodes, int[] dims) {
    Errors.run(() -> Dimensions.fill(nnodes, dims));
  }

  private CartesianTopology grid() {
    return (CartesianTopology) requireNonNull(core().topology());
  }
}

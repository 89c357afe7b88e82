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

  /** The grid's shape, and this rank's place in it. */
  public CartParms getTopo() {
    return get(() -> new CartParms(grid().dims(), grid().periods(), grid().coordinates(getRank())));
  }

  /** The rank at some coordinates, which wrap around in a periodic dimension. */
  public int getRank(int[] coords) {
    return get(() -> grid().rankAt(coords));
  }

  /** The coordinates of a rank. */
  public int[] getCoords(int rank) {
    return get(() -> grid().coordinates(rank));
  }

  /** The ranks {@code disp} before and after this one; {@link MPI#PROC_NULL} off the edge. */
  public ShiftParms shift(int direction, int disp) {
    return get(
        () ->
            new ShiftParms(
                grid().neighbour(direction, -(long) disp), grid().neighbour(direction, disp)));
  }

  /** The smaller grid through this rank, in the dimensions that remain. Collective. */
  public CartComm sub(boolean[] remainDims) {
    return derive(
        new CartComm(), parent -> TopologyConstructors.subGrid(parent, grid(), remainDims));
  }

  /** The rank that this one would have in another grid, or {@link MPI#UNDEFINED}. */
  public int map(int[] dims, boolean[] periods) {
    return get(
        () ->
            getRank() < CartesianTopology.size(dims, periods, getSize())
                ? getRank()
                : MPI.UNDEFINED);
  }

  /** Fills in the zeros of {@code dims} for a grid of {@code nnodes}, as evenly as can be. */
  public static void createDims(int nnodes, int[] dims) {
    Errors.run(() -> Dimensions.fill(nnodes, dims));
  }

  private CartesianTopology grid() {
    return (CartesianTopology) requireNonNull(core().topology());
  }
}

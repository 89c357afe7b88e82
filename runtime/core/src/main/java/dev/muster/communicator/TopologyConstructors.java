package dev.muster.communicator;

import static java.util.Objects.requireNonNull;

import dev.muster.diagnosis.CallException;
import dev.muster.diagnosis.ErrorClass;
import dev.muster.group.SpecialRanks;
import dev.muster.topology.CartesianTopology;
import dev.muster.topology.Topology;
import java.util.function.IntFunction;
import org.jspecify.annotations.Nullable;

/** The collective calls that make a communicator with a topology. They never reorder ranks. */
public final class TopologyConstructors {
  private TopologyConstructors() {}

  /**
   * {@code MPI_Cart_create} and the calls that create a graph. The first {@code size} ranks get a
   * communicator, and the others null.
   */
  public static @Nullable Communicator create(
      Communicator parent, int size, IntFunction<Topology> topologyOfRank) {
    if (size > parent.size()) {
      throw new CallException(
          ErrorClass.ARG,
          "the topology has "
              + size
              + " nodes, and the communicator only "
              + parent.size()
              + " ranks");
    }
    int color = parent.rank() < size ? 0 : SpecialRanks.UNDEFINED;
    return CommunicatorConstructors.splitIntoIntra(
        parent, "create a topology", color, 0, topologyOfRank);
  }

  /** {@code MPI_Cart_sub}: the part of a grid that has this rank, once dimensions are dropped. */
  public static Communicator subGrid(
      Communicator parent, CartesianTopology grid, boolean @Nullable [] remain) {
    CartesianTopology part = grid.keep(remain);
    int color = grid.sliceOf(requireNonNull(remain));
    return requireNonNull(
        CommunicatorConstructors.splitIntoIntra(parent, "sub", color, 0, _ -> part));
  }
}

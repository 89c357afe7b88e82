package dev.muster.abi;

import static dev.muster.abi.Abi.MPI_CART;
import static dev.muster.abi.Abi.MPI_DIST_GRAPH;
import static dev.muster.abi.Abi.MPI_GRAPH;
import static dev.muster.abi.Abi.MPI_UNDEFINED;

import dev.muster.communicator.DistributedGraphs;
import dev.muster.communicator.TopologyConstructors;
import dev.muster.diagnosis.CallException;
import dev.muster.diagnosis.ErrorClass;
import dev.muster.topology.CartesianTopology;
import dev.muster.topology.Dimensions;
import dev.muster.topology.DistributedGraphTopology;
import dev.muster.topology.GraphTopology;
import dev.muster.topology.Topology;
import java.util.Arrays;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Grids and graphs. Ranks are never reordered. */
final class TopologyCalls {
  /** As in local.c. */
  private static final long UNWEIGHTED = 2;

  private TopologyCalls() {}

  static int topoTest(Comm comm) {
    return switch (comm.core().topology()) {
      case null -> MPI_UNDEFINED;
      case CartesianTopology _ -> MPI_CART;
      case GraphTopology _ -> MPI_GRAPH;
      case DistributedGraphTopology _ -> MPI_DIST_GRAPH;
    };
  }

  static void dimsCreate(int nodes, int count, Numbers dims) {
    int[] shape = dims.ints(count);
    Dimensions.fill(nodes, shape);
    dims.fill(shape, count);
  }

  static @Nullable Comm cartCreate(Comm comm, int count, Numbers dims, Numbers periods) {
    int[] shape = dims.ints(count);
    boolean[] wraps = periods.flags(count);
    int size = CartesianTopology.size(shape, wraps, comm.intra().size());
    return comm.child(
        TopologyConstructors.create(
            comm.core(), size, rank -> CartesianTopology.of(shape, wraps, rank)));
  }

  static int cartdimGet(Comm comm) {
    return grid(comm).dims().length;
  }

  static void cartGet(Comm comm, int room, Numbers dims, Numbers periods, Numbers coords) {
    boolean[] wraps = grid(comm).periods();
    dims.fill(grid(comm).dims(), room);
    periods.fill(IntStream.range(0, wraps.length).map(i -> wraps[i] ? 1 : 0).toArray(), room);
    cartCoords(comm, comm.core().rank(), room, coords);
  }

  static int cartRank(Comm comm, Numbers coords) {
    return grid(comm).rankAt(coords.ints(cartdimGet(comm)));
  }

  static void cartCoords(Comm comm, int rank, int room, Numbers coords) {
    coords.fill(grid(comm).coordinates(rank), room);
  }

  static void cartShift(Comm comm, int direction, int steps, Numbers source, Numbers dest) {
    source.set(Ranks.translate(grid(comm).neighbour(direction, -(long) steps)));
    dest.set(Ranks.translate(grid(comm).neighbour(direction, steps)));
  }

  static @Nullable Comm cartSub(Comm comm, Numbers remain) {
    return comm.child(
        TopologyConstructors.subGrid(comm.core(), grid(comm), remain.flags(cartdimGet(comm))));
  }

  static int cartMap(Comm comm, int count, Numbers dims, Numbers periods) {
    return rankAmong(
        comm, CartesianTopology.size(dims.ints(count), periods.flags(count), comm.core().size()));
  }

  static @Nullable Comm graphCreate(Comm comm, int nodes, Numbers index, Numbers edges) {
    GraphTopology graph = graphOf(comm, nodes, index, edges);
    return comm.child(TopologyConstructors.create(comm.intra(), graph.size(), _ -> graph));
  }

  static int graphdimsGet(Comm comm, Numbers nodes) {
    nodes.set(graph(comm).size());
    return graph(comm).edges().length;
  }

  static void graphGet(Comm comm, int indexRoom, int edgeRoom, Numbers index, Numbers edges) {
    index.fill(graph(comm).index(), indexRoom);
    edges.fill(graph(comm).edges(), edgeRoom);
  }

  static int graphNeighborsCount(Comm comm, int rank) {
    return graph(comm).neighbours(rank).length;
  }

  static void graphNeighbors(Comm comm, int rank, int room, Numbers neighbours) {
    neighbours.fill(graph(comm).neighbours(rank), room);
  }

  static int graphMap(Comm comm, int nodes, Numbers index, Numbers edges) {
    return rankAmong(comm, graphOf(comm, nodes, index, edges).size());
  }

  static @Nullable Comm distGraphCreate(
      Comm comm,
      int count,
      Numbers sources,
      Numbers degrees,
      Numbers destinations,
      Numbers weights) {
    long edges = Arrays.stream(degrees.counts(count)).sum();
    return arrange(
        comm,
        DistributedGraphs.gather(
            comm.intra(),
            sources.ints(count),
            degrees.ints(count),
            destinations.ints(edges),
            weights(weights, edges),
            weights.address() != UNWEIGHTED));
  }

  static @Nullable Comm distGraphCreateAdjacent(
      Comm comm,
      int in,
      Numbers sources,
      Numbers sourceWeights,
      int out,
      Numbers destinations,
      Numbers destWeights) {
    boolean weighted = sourceWeights.address() != UNWEIGHTED && destWeights.address() != UNWEIGHTED;
    return arrange(
        comm,
        DistributedGraphs.adjacent(
            comm.intra(),
            sources.ints(in),
            weights(sourceWeights, in),
            destinations.ints(out),
            weights(destWeights, out),
            weighted));
  }

  static boolean distGraphNeighborsCount(Comm comm, Numbers in, Numbers out) {
    DistributedGraphTopology graph =
        topology(comm, DistributedGraphTopology.class, "distributed graph");
    in.set(graph.sources().length);
    out.set(graph.destinations().length);
    return graph.weighted();
  }

  static void distGraphNeighbors(
      Comm comm,
      int inRoom,
      Numbers sources,
      Numbers sourceWeights,
      int outRoom,
      Numbers destinations,
      Numbers destWeights) {
    DistributedGraphTopology graph =
        topology(comm, DistributedGraphTopology.class, "distributed graph");
    sources.fill(graph.sources(), inRoom);
    destinations.fill(graph.destinations(), outRoom);
    if (graph.weighted()) {
      sourceWeights.fill(graph.sourceWeights(), sourceWeights.address() == UNWEIGHTED ? 0 : inRoom);
      destWeights.fill(
          graph.destinationWeights(), destWeights.address() == UNWEIGHTED ? 0 : outRoom);
    }
  }

  private static int @Nullable [] weights(Numbers weights, long count) {
    return weights.address() == UNWEIGHTED ? null : weights.ints(count);
  }

  private static @Nullable Comm arrange(Comm comm, DistributedGraphTopology graph) {
    return comm.child(TopologyConstructors.create(comm.core(), comm.core().size(), _ -> graph));
  }

  private static GraphTopology graphOf(Comm comm, int nodes, Numbers index, Numbers edges) {
    int[] ends = index.ints(nodes);
    return GraphTopology.of(ends, edges.ints(nodes == 0 ? 0 : ends[nodes - 1]), comm.core().rank());
  }

  private static int rankAmong(Comm comm, int ranks) {
    return comm.core().rank() < ranks ? comm.core().rank() : MPI_UNDEFINED;
  }

  private static CartesianTopology grid(Comm comm) {
    return topology(comm, CartesianTopology.class, "Cartesian");
  }

  private static GraphTopology graph(Comm comm) {
    return topology(comm, GraphTopology.class, "graph");
  }

  private static <T extends Topology> T topology(Comm comm, Class<T> kind, String name) {
    Topology topology = comm.core().topology();
    if (topology == null || !kind.isInstance(topology)) {
      throw new CallException(ErrorClass.TOPOLOGY, "the communicator has no " + name + " topology");
    }
    return kind.cast(topology);
  }
}

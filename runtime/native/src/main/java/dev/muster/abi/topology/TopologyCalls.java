package dev.muster.abi.topology;

import static dev.muster.abi.constant.Constants.MPI_CART;
import static dev.muster.abi.constant.Constants.MPI_DIST_GRAPH;
import static dev.muster.abi.constant.Constants.MPI_GRAPH;
import static dev.muster.abi.constant.Constants.MPI_UNDEFINED;
import static dev.muster.abi.constant.ProgramAbi.UNWEIGHTED;

import dev.muster.abi.argument.IntegerPointer;
import dev.muster.abi.argument.RankConstants;
import dev.muster.abi.communicator.Comm;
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

/** The calls on Cartesian and graph topologies. Ranks are never reordered. */
public final class TopologyCalls {
  private TopologyCalls() {}

  public static int topoTest(Comm comm) {
    return switch (comm.core().topology()) {
      case null -> MPI_UNDEFINED;
      case CartesianTopology _ -> MPI_CART;
      case GraphTopology _ -> MPI_GRAPH;
      case DistributedGraphTopology _ -> MPI_DIST_GRAPH;
    };
  }

  public static void dimsCreate(int nodes, int count, IntegerPointer dims) {
    int[] shape = dims.ints(count);
    Dimensions.fill(nodes, shape);
    dims.fill(shape, count);
  }

  public static @Nullable Comm cartCreate(
      Comm comm, int count, IntegerPointer dims, IntegerPointer periods) {
    int[] shape = dims.ints(count);
    boolean[] periodic = periods.flags(count);
    int size = CartesianTopology.size(shape, periodic, Integer.MAX_VALUE);
    return comm.child(
        TopologyConstructors.create(
            comm.intra(), size, rank -> CartesianTopology.of(shape, periodic, rank)));
  }

  public static int cartdimGet(Comm comm) {
    return grid(comm).dims().length;
  }

  public static void cartGet(
      Comm comm, int capacity, IntegerPointer dims, IntegerPointer periods, IntegerPointer coords) {
    boolean[] periodic = grid(comm).periods();
    dims.fill(grid(comm).dims(), capacity);
    periods.fill(
        IntStream.range(0, periodic.length).map(i -> periodic[i] ? 1 : 0).toArray(), capacity);
    cartCoords(comm, comm.core().rank(), capacity, coords);
  }

  public static int cartRank(Comm comm, IntegerPointer coords) {
    return grid(comm).rankAt(coords.ints(cartdimGet(comm)));
  }

  public static void cartCoords(Comm comm, int rank, int capacity, IntegerPointer coords) {
    coords.fill(grid(comm).coordinates(rank), capacity);
  }

  public static void cartShift(
      Comm comm, int direction, int steps, IntegerPointer source, IntegerPointer dest) {
    int count = cartdimGet(comm);
    if (direction < 0 || direction >= count) {
      throw new CallException(
          count == 0 ? ErrorClass.TOPOLOGY : ErrorClass.ARG,
          "direction " + direction + " is out of range: the grid has " + count + " dimensions");
    }
    source.set(RankConstants.translate(grid(comm).neighbour(direction, -(long) steps)));
    dest.set(RankConstants.translate(grid(comm).neighbour(direction, steps)));
  }

  public static @Nullable Comm cartSub(Comm comm, IntegerPointer remain) {
    return comm.child(
        TopologyConstructors.subGrid(comm.core(), grid(comm), remain.flags(cartdimGet(comm))));
  }

  public static int cartMap(Comm comm, int count, IntegerPointer dims, IntegerPointer periods) {
    return rankAmong(
        comm, CartesianTopology.size(dims.ints(count), periods.flags(count), comm.core().size()));
  }

  public static @Nullable Comm graphCreate(
      Comm comm, int nodes, IntegerPointer index, IntegerPointer edges) {
    GraphTopology graph = graphOf(comm, nodes, index, edges);
    return comm.child(TopologyConstructors.create(comm.intra(), graph.size(), _ -> graph));
  }

  public static int graphdimsGet(Comm comm, IntegerPointer nodes) {
    nodes.set(graph(comm).size());
    return graph(comm).edges().length;
  }

  public static void graphGet(
      Comm comm, int maxIndex, int maxEdges, IntegerPointer index, IntegerPointer edges) {
    index.fill(graph(comm).index(), maxIndex);
    edges.fill(graph(comm).edges(), maxEdges);
  }

  public static int graphNeighborsCount(Comm comm, int rank) {
    return graph(comm).neighbours(rank).length;
  }

  public static void graphNeighbors(Comm comm, int rank, int capacity, IntegerPointer neighbours) {
    neighbours.fill(graph(comm).neighbours(rank), capacity);
  }

  public static int graphMap(Comm comm, int nodes, IntegerPointer index, IntegerPointer edges) {
    return rankAmong(comm, graphOf(comm, nodes, index, edges).size());
  }

  public static @Nullable Comm distGraphCreate(
      Comm comm,
      int count,
      IntegerPointer sources,
      IntegerPointer degrees,
      IntegerPointer destinations,
      IntegerPointer weights) {
    long edges = Arrays.stream(degrees.counts(count)).sum();
    return withGraph(
        comm,
        DistributedGraphs.gather(
            comm.intra(),
            sources.ints(count),
            degrees.ints(count),
            destinations.ints(edges),
            weights(weights, edges),
            weights.address() != UNWEIGHTED));
  }

  public static @Nullable Comm distGraphCreateAdjacent(
      Comm comm,
      int in,
      IntegerPointer sources,
      IntegerPointer sourceWeights,
      int out,
      IntegerPointer destinations,
      IntegerPointer destWeights) {
    boolean weighted = sourceWeights.address() != UNWEIGHTED && destWeights.address() != UNWEIGHTED;
    return withGraph(
        comm,
        DistributedGraphs.adjacent(
            comm.intra(),
            sources.ints(in),
            weights(sourceWeights, in),
            destinations.ints(out),
            weights(destWeights, out),
            weighted));
  }

  public static boolean distGraphNeighborsCount(Comm comm, IntegerPointer in, IntegerPointer out) {
    DistributedGraphTopology graph =
        topology(comm, DistributedGraphTopology.class, "distributed graph");
    in.set(graph.sources().length);
    out.set(graph.destinations().length);
    return graph.weighted();
  }

  public static void distGraphNeighbors(
      Comm comm,
      int maxIn,
      IntegerPointer sources,
      IntegerPointer sourceWeights,
      int maxOut,
      IntegerPointer destinations,
      IntegerPointer destWeights) {
    DistributedGraphTopology graph =
        topology(comm, DistributedGraphTopology.class, "distributed graph");
    sources.fill(graph.sources(), maxIn);
    destinations.fill(graph.destinations(), maxOut);
    if (graph.weighted()) {
      sourceWeights.fill(graph.sourceWeights(), sourceWeights.address() == UNWEIGHTED ? 0 : maxIn);
      destWeights.fill(
          graph.destinationWeights(), destWeights.address() == UNWEIGHTED ? 0 : maxOut);
    }
  }

  private static int @Nullable [] weights(IntegerPointer weights, long count) {
    return weights.address() == UNWEIGHTED ? null : weights.ints(count);
  }

  private static @Nullable Comm withGraph(Comm comm, DistributedGraphTopology graph) {
    return comm.child(TopologyConstructors.create(comm.core(), comm.core().size(), _ -> graph));
  }

  private static GraphTopology graphOf(
      Comm comm, int nodes, IntegerPointer index, IntegerPointer edges) {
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

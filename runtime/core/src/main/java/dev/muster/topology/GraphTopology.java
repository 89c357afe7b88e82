package dev.muster.topology;

import dev.muster.check.Arguments;
import dev.muster.diagnosis.CallException;
import dev.muster.diagnosis.ErrorClass;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** A graph topology. Every rank knows the whole graph. */
public final class GraphTopology implements Topology {
  private final int[] index;
  private final int[] edges;
  private final int rank;

  private GraphTopology(int[] index, int[] edges, int rank) {
    this.index = index;
    this.edges = edges;
    this.rank = rank;
  }

  /**
   * Checks the arguments of {@code MPI_Graph_create}, and makes the graph as one rank sees it.
   *
   * @param index for each node, the number of edges of that node and of all before it
   */
  public static GraphTopology of(int @Nullable [] index, int @Nullable [] edges, int rank) {
    int[] ends = Arguments.array("index", index, 0).clone();
    int count = 0;
    for (int node = 0; node < ends.length; node++) {
      if (ends[node] < count) {
        throw new CallException(
            ErrorClass.ARG,
            "index[%d] is %d, but it is a running total, which has reached %d"
                .formatted(node, ends[node], count));
      }
      count = ends[node];
    }
    int[] targets = Arrays.copyOf(Arguments.array("edges", edges, count), count);
    for (int i = 0; i < count; i++) {
      if (targets[i] < 0 || targets[i] >= ends.length) {
        throw new CallException(
            ErrorClass.RANK,
            "edges[%d] is %d, but the graph has %d nodes".formatted(i, targets[i], ends.length));
      }
    }
    return new GraphTopology(ends, targets, rank);
  }

  public int size() {
    return index.length;
  }

  public int[] index() {
    return index.clone();
  }

  public int[] edges() {
    return edges.clone();
  }

  public int[] neighbours(int node) {
    Arguments.rank(ErrorClass.RANK, "rank", node, index.length);
    return Arrays.copyOfRange(edges, node == 0 ? 0 : index[node - 1], index[node]);
  }

  @Override
  public int[] sources() {
    return neighbours(rank);
  }

  @Override
  public int[] destinations() {
    return neighbours(rank);
  }
}

package mpi;

/** A graph, as {@link Intracomm#createGraph} takes it. */
public final class GraphParms {
  private final int[] index;
  private final int[] edges;

  GraphParms(int[] index, int[] edges) {
    this.index = index;
    this.edges = edges;
  }

  /** Returns the number of nodes. */
  public int getIndexCount() {
    return index.length;
  }

  /** Returns the total number of edges of node {@code i} and all nodes before it. */
  public int getIndex(int i) {
    return index[Errors.index(i, index.length)];
  }

  /** Returns the number of edges. */
  public int getEdgeCount() {
    return edges.length;
  }

  /** Returns the node that an edge leads to. */
  public int getEdge(int i) {
    return edges[Errors.index(i, edges.length)];
  }
}

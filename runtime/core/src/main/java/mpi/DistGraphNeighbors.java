package mpi;

import dev.muster.topology.DistributedGraphTopology;

/** One rank's edges in a distributed graph. */
public final class DistGraphNeighbors {
  private final DistributedGraphTopology graph;

  DistGraphNeighbors(DistributedGraphTopology graph) {
    this.graph = graph;
  }

  /** Returns the number of incoming edges. */
  public int getInDegree() {
    return graph.sources().length;
  }

  /** Returns the number of outgoing edges. */
  public int getOutDegree() {
    return graph.destinations().length;
  }

  /** Returns whether the graph was created with weights. If it was not, each weight is 1. */
  public boolean isWeighted() {
    return graph.weighted();
  }

  /** Returns the rank that an edge comes from. */
  public int getSource(int i) {
    return graph.sources()[Errors.index(i, graph.sources().length)];
  }

  /** Returns the weight of an incoming edge. */
  public int getSourceWeight(int i) {
    return graph.sourceWeights()[Errors.index(i, graph.sourceWeights().length)];
  }

  /** Returns the rank that an edge goes to. */
  public int getDestination(int i) {
    return graph.destinations()[Errors.index(i, graph.destinations().length)];
  }

  /** Returns the weight of an outgoing edge. */
  public int getDestinationWeight(int i) {
    return graph.destinationWeights()[Errors.index(i, graph.destinationWeights().length)];
  }
}

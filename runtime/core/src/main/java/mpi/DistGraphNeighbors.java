package mpi;

import dev.muster.topology.DistributedGraphTopology;

/** One rank's edges in a distributed graph. */
public final class DistGraphNeighbors {
  private final DistributedGraphTopology graph;

  DistGraphNeighbors(DistributedGraphTopology graph) {
    this.graph = graph;
  }

  /** How many edges come in. */
  public int getInDegree() {
    return graph.sources().length;
  }

  /** How many edges go out. */
  public int getOutDegree() {
    return graph.destinations().length;
  }

  /** Whether the graph was made with weights. If not, each is 1. */
  public boolean isWeighted() {
    return graph.weighted();
  }

  /** The rank that an edge comes from. */
  public int getSource(int i) {
    return graph.sources()[Errors.index(i, graph.sources().length)];
  }

  /** The weight of an edge that comes in. */
  public int getSourceWeight(int i) {
    return graph.sourceWeights()[Errors.index(i, graph.sourceWeights().length)];
  }

  /** The rank that an edge goes to. */
  public int getDestination(int i) {
    return graph.destinations()[Errors.index(i, graph.destinations().length)];
  }

  /** The weight of an edge that goes out. */
  public int getDestinationWeight(int i) {
    return graph.destinationWeights()[Errors.index(i, graph.destinationWeights().length)];
  }
}

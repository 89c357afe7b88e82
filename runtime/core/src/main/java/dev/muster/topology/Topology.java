package dev.muster.topology;

/** A communicator's neighbourhoods, as one of its ranks sees them. */
public sealed interface Topology
    permits CartesianTopology, GraphTopology, DistributedGraphTopology {
  /** The ranks that this one receives from in a neighbour collective; may hold PROC_NULL. */
  int[] sources();

  /** The ranks that it sends to. */
  int[] destinations();
}

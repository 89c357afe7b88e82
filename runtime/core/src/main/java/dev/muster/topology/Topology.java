package dev.muster.topology;

/** A communicator's virtual topology, as one of its ranks sees it. */
public sealed interface Topology
    permits CartesianTopology, GraphTopology, DistributedGraphTopology {
  /** The ranks that this one receives from in a neighbourhood collective. Some may be PROC_NULL. */
  int[] sources();

  /** The ranks that this one sends to in a neighbourhood collective. */
  int[] destinations();
}

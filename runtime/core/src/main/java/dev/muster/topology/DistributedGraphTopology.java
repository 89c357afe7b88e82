package dev.muster.topology;

/** A directed graph topology, of which each rank knows its own edges. Unweighted edges weigh 1. */
@SuppressWarnings("ArrayRecordComponent") // never compared, and the binding hands out entries only
public record DistributedGraphTopology(
    int[] sources,
    int[] sourceWeights,
    int[] destinations,
    int[] destinationWeights,
    boolean weighted)
    implements Topology {}

package dev.muster.topology;

/**
 * A distributed graph topology, of which each rank knows only its own edges. In an unweighted
 * graph, every weight is 1.
 */
@SuppressWarnings("ArrayRecordComponent") // never compared, and the binding hands out entries only
public record DistributedGraphTopology(
    int[] sources,
    int[] sourceWeights,
    int[] destinations,
    int[] destinationWeights,
    boolean weighted)
    implements Topology {}

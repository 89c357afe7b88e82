package mpi;

import dev.muster.diagnosis.CallException;
import dev.muster.diagnosis.ErrorClass;
import dev.muster.topology.DistributedGraphTopology;
import dev.muster.topology.GraphTopology;

/** A communicator whose ranks form a graph. */
public final class GraphComm extends Intracomm {
  GraphComm() {}

  @Override
  public GraphComm clone() {
    return dup();
  }

  @Override
  public GraphComm dup() {
    return duplicate(new GraphComm());
  }

  @Override
  public GraphComm iDup() {
    return startDuplicate(new GraphComm());
  }

  @Override
  public GraphComm dupWithInfo(Info info) {
    return duplicate(new GraphComm(), info);
  }

  /** Returns the whole graph, which {@link #createGraph} must have created. */
  public GraphParms getDims() {
    return get(() -> new GraphParms(graph().index(), graph().edges()));
  }

  /** Returns a rank's neighbours in a graph that {@link #createGraph} created. */
  public int[] getNeighbors(int rank) {
    return get(() -> graph().neighbours(rank));
  }

  /** Returns this rank's edges in a distributed graph. */
  public DistGraphNeighbors getDistGraphNeighbors() {
    return get(
        () -> {
          if (core().topology() instanceof DistributedGraphTopology graph) {
            return new DistGraphNeighbors(graph);
          }
          throw new CallException(
              ErrorClass.TOPOLOGY, "the graph is not distributed; use getNeighbors");
        });
  }

  /** Returns the rank that this one would have in another graph, or {@link MPI#UNDEFINED}. */
  public int map(int[] index, int[] edges) {
    return get(
        () ->
            getRank() < GraphTopology.of(index, edges, getRank()).size()
                ? getRank()
                : MPI.UNDEFINED);
  }

  private GraphTopology graph() {
    if (core().topology() instanceof GraphTopology graph) {
      return graph;
    }
    throw new CallException(
        ErrorClass.TOPOLOGY, "the graph is distributed; use getDistGraphNeighbors");
  }
}

package dev.muster.communicator;

import dev.muster.check.Arguments;
import dev.muster.collective.call.CollectiveBuffer;
import dev.muster.collective.call.Exchanges;
import dev.muster.datatype.Primitive;
import dev.muster.diagnosis.ErrorClass;
import dev.muster.memory.Memory;
import dev.muster.topology.DistributedGraphTopology;
import java.util.Arrays;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Builds a {@link DistributedGraphTopology} from the arguments of the calls that create one. */
public final class DistributedGraphs {
  private DistributedGraphs() {}

  /** For {@code MPI_Dist_graph_create_adjacent}, in which each rank lists its own edges. */
  public static DistributedGraphTopology adjacent(
      Communicator comm,
      int @Nullable [] sources,
      int @Nullable [] sourceWeights,
      int @Nullable [] destinations,
      int @Nullable [] destinationWeights,
      boolean weighted) {
    int[] in = ranks(comm, "sources", sources, Arguments.given("sources", sources).length);
    int[] out =
        ranks(
            comm,
            "destinations",
            destinations,
            Arguments.given("destinations", destinations).length);
    return new DistributedGraphTopology(
        in,
        weights("sourceWeights", sourceWeights, in.length, weighted),
        out,
        weights("destWeights", destinationWeights, out.length, weighted),
        weighted);
  }

  /**
   * For {@code MPI_Dist_graph_create}, in which any rank may list any edge. It is collective, and
   * sends each edge to the ranks at both of its ends.
   */
  public static DistributedGraphTopology gather(
      Communicator comm,
      int @Nullable [] sources,
      int @Nullable [] degrees,
      int @Nullable [] destinations,
      int @Nullable [] weights,
      boolean weighted) {
    int[] from = ranks(comm, "sources", sources, Arguments.given("sources", sources).length);
    long[] counts = Arguments.naturals(ErrorClass.ARG, "degrees", degrees, from.length);
    int total = (int) Math.min(Integer.MAX_VALUE, Arrays.stream(counts).sum());
    int[] to = ranks(comm, "destinations", destinations, total);
    int[] weight = weights("weights", weights, total, weighted);
    int[] tails = new int[total];
    for (int i = 0, edge = 0; i < from.length; edge += (int) counts[i++]) {
      Arrays.fill(tails, edge, edge + (int) counts[i], from[i]);
    }
    int[] out = deliver(comm, tails, to, weight);
    int[] in = deliver(comm, to, tails, weight);
    return new DistributedGraphTopology(
        column(in, 0), column(in, 1), column(out, 0), column(out, 1), weighted);
  }

  /**
   * Sends the other end and the weight of each edge to the rank in {@code owners}, and returns the
   * pairs that this rank received.
   */
  private static int[] deliver(Communicator comm, int[] owners, int[] others, int[] weights) {
    int[] sent = new int[comm.size()];
    Arrays.stream(owners).forEach(owner -> sent[owner] += 2);
    int[] pairs = new int[2 * owners.length];
    int[] next = CollectiveBuffer.displacements(sent);
    for (int edge = 0; edge < owners.length; edge++) {
      pairs[next[owners[edge]]++] = others[edge];
      pairs[next[owners[edge]]++] = weights[edge];
    }
    int[] coming = sent.clone();
    Exchanges exchanges = comm.internalExchanges();
    exchanges.allToAll(null, CollectiveBuffer.even(Memory.wrap(coming), 1, Primitive.INT));
    int[] received = new int[Arrays.stream(coming).sum()];
    exchanges.allToAll(
        CollectiveBuffer.consecutive(Memory.wrap(pairs), sent, Primitive.INT),
        CollectiveBuffer.consecutive(Memory.wrap(received), coming, Primitive.INT));
    return received;
  }

  private static int[] column(int[] pairs, int column) {
    return IntStream.range(0, pairs.length / 2).map(i -> pairs[2 * i + column]).toArray();
  }

  private static int[] ranks(Communicator comm, String name, int @Nullable [] ranks, int count) {
    int[] copy = Arrays.copyOf(Arguments.array(name, ranks, count), count);
    for (int i = 0; i < count; i++) {
      Arguments.rank(ErrorClass.RANK, name + "[" + i + "]", copy[i], comm.size());
    }
    return copy;
  }

  private static int[] weights(String name, int @Nullable [] weights, int count, boolean weighted) {
    return weighted
        ? Arrays.stream(Arguments.naturals(ErrorClass.ARG, name, weights, count))
            .mapToInt(Math::toIntExact)
            .toArray()
        : IntStream.range(0, count).map(_ -> 1).toArray();
  }
}

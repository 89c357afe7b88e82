package dev.muster.simulation;

import static dev.muster.datatype.Primitive.LONG;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.muster.collective.call.CollectiveBuffer;
import dev.muster.collective.call.Collectives;
import dev.muster.collective.schedule.PersistentCollective;
import dev.muster.context.CollectiveMode;
import dev.muster.datatype.reduction.PredefinedOp;
import dev.muster.engine.operation.Operation;
import dev.muster.memory.Memory;
import dev.muster.request.RequestState;
import dev.muster.testing.SimulatedRank;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.SplittableRandom;
import java.util.function.IntConsumer;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class PersistentCollectivesTest {
  private static final int COUNT = 40;

  /** A request, what to do before each start, and what to check after it. */
  private record Case(RequestState request, IntConsumer fill, IntConsumer check) {}

  private static long value(int round, int rank, int index) {
    return 1_000_000L * round + 1_000L * rank + index;
  }

  private static RequestState request(SimulatedRank rank, Operation prepared) {
    return RequestState.persistent(rank.requests, PersistentCollective.of(prepared));
  }

  /** The result lands {@code shift} elements after the input, so the two may overlap. */
  private static Case sum(SimulatedRank rank, int shift) {
    int size = rank.world.size();
    long[] both = new long[shift + COUNT];
    Memory in = Memory.wrap(both);
    Memory out = shift == 0 ? in : in.slice(8L * shift, 8L * COUNT);
    Collectives calls = rank.world.collectives(CollectiveMode.PERSISTENT);
    return new Case(
        request(rank, calls.allReduce(in, out, COUNT, LONG, PredefinedOp.SUM)),
        round -> Arrays.setAll(both, i -> value(round + shift, rank.world.rank(), i)),
        round -> {
          for (int i = 0; i < COUNT; i++) {
            int index = i;
            assertThat(both[shift + i])
                .isEqualTo(
                    IntStream.range(0, size).mapToLong(r -> value(round + shift, r, index)).sum());
          }
        });
  }

  private static Case broadcast(SimulatedRank rank, int root) {
    long[] data = new long[1];
    Collectives calls = rank.world.collectives(CollectiveMode.PERSISTENT);
    return new Case(
        request(rank, calls.broadcast(Memory.wrap(data), 1, LONG, root)),
        round -> data[0] = value(round, rank.world.rank(), 0),
        round -> assertThat(data).containsExactly(value(round, root, 0)));
  }

  /** The blocks lie backwards, with a gap after each. */
  private static Case allToAllvInPlace(SimulatedRank rank) {
    int size = rank.world.size();
    int me = rank.world.rank();
    long[] data = new long[2 * size];
    int[] counts = IntStream.range(0, size).map(_ -> 1).toArray();
    int[] places = IntStream.range(0, size).map(r -> 2 * (size - 1 - r)).toArray();
    Operation prepared =
        rank.world
            .exchanges(CollectiveMode.PERSISTENT)
            .allToAll(null, CollectiveBuffer.varying(Memory.wrap(data), counts, places, LONG));
    Arrays.fill(counts, -1); // The call has read them.
    return new Case(
        request(rank, prepared),
        round -> IntStream.range(0, size).forEach(r -> data[places[r]] = value(round, me, r)),
        round -> {
          for (int r = 0; r < size; r++) {
            assertThat(data[places[r]]).isEqualTo(value(round, r, me));
            assertThat(data[places[r] + 1]).isZero();
          }
        });
  }

  @Test
  void eachStartUsesTheDataOfItsTimeInWhateverOrderRanksStartThem() {
    Seeds.forEach(
        8,
        seed -> {
          SplittableRandom random = new SplittableRandom(seed);
          new SimulatedJob(random.nextInt(1, 6), random)
              .run(rank -> runRounds(rank, new Random(31 * seed + rank.world.rank())));
        });
  }

  private static void runRounds(SimulatedRank rank, Random order) {
    List<Case> cases =
        new ArrayList<>(
            List.of(
                sum(rank, 0),
                sum(rank, 1),
                sum(rank, COUNT),
                broadcast(rank, 0),
                broadcast(rank, rank.world.size() - 1),
                allToAllvInPlace(rank)));
    for (int round = 1; round <= 3; round++) {
      Collections.shuffle(cases, order);
      for (Case each : cases) {
        each.fill().accept(round);
        each.request().start();
      }
      rank.world.collectives().barrier();
      for (Case each : cases) {
        assertThat(each.request().complete(_ -> {})).isTrue();
        each.check().accept(round);
      }
    }
  }

  @Test
  void persistentCollectiveNeverMatchesTheNonblockingOne() {
    assertThatThrownBy(
            () ->
                new SimulatedJob(2, new SplittableRandom(1))
                    .run(
                        rank -> {
                          Operation barrier =
                              rank.world.rank() == 0
                                  ? rank.world.collectives(CollectiveMode.NONBLOCKING).barrier()
                                  : PersistentCollective.of(
                                          rank.world
                                              .collectives(CollectiveMode.PERSISTENT)
                                              .barrier())
                                      .get();
                          rank.requests.await(barrier);
                        }))
        .hasMessage("the job hangs");
  }
}

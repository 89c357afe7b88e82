package dev.muster.simulation;

import static dev.muster.datatype.Primitive.INT;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.muster.collective.call.CollectiveBuffer;
import dev.muster.communicator.Communicator;
import dev.muster.communicator.CommunicatorConstructors;
import dev.muster.context.CollectiveMode;
import dev.muster.datatype.reduction.PredefinedOp;
import dev.muster.engine.operation.Operation;
import dev.muster.memory.Memory;
import java.util.Map;
import java.util.SplittableRandom;
import java.util.TreeMap;
import java.util.function.Consumer;
import org.junit.jupiter.api.Test;

class MismatchedCallsTest {
  private static Memory ints() {
    return Memory.wrap(new int[2]);
  }

  private static CollectiveBuffer blocks() {
    return CollectiveBuffer.even(ints(), 1, INT);
  }

  /** Each needs the other rank, and has messages of a length that some of the others have. */
  private static final Map<String, Consumer<Communicator>> CALLS =
      new TreeMap<>(
          Map.of(
              "barrier", comm -> comm.collectives().barrier(),
              "disconnect", Communicator::disconnect,
              "dup", comm -> CommunicatorConstructors.dup(comm),
              "allGather",
                  comm -> comm.exchanges(CollectiveMode.BLOCKING).allGather(null, blocks()),
              "allToAll",
                  comm -> comm.exchanges(CollectiveMode.BLOCKING).allToAll(blocks(), blocks()),
              "allReduce",
                  comm -> comm.collectives().allReduce(ints(), ints(), 1, INT, PredefinedOp.SUM)));

  @Test
  void collectiveIsNeverMatchedByAnotherOrByTheLibrarysOwn() {
    for (String first : CALLS.keySet()) {
      for (String second : CALLS.keySet()) {
        if (first.compareTo(second) >= 0) {
          continue;
        }
        boolean[] returned = {false};
        SimulatedJob job = new SimulatedJob(2, new SplittableRandom(1));
        assertThatThrownBy(
                () ->
                    job.run(
                        rank -> {
                          CALLS.get(rank.world.rank() == 0 ? first : second).accept(rank.world);
                          returned[0] = true;
                        }))
            .as("%s and %s", first, second)
            .hasMessage("the job hangs");
        assertThat(returned).containsOnly(false);
      }
    }
  }

  @Test
  void blockingAndNonblockingCollectivesNeedKeepOnlyTheirOwnOrder() {
    int[][] sums = {{1}, {2}};
    new SimulatedJob(2, new SplittableRandom(1))
        .run(
            rank -> {
              Communicator world = rank.world;
              Memory sum = Memory.wrap(sums[world.rank()]);
              if (world.rank() == 0) {
                world.collectives().barrier();
              }
              Operation summing =
                  world
                      .collectives(CollectiveMode.NONBLOCKING)
                      .allReduce(sum, sum, 1, INT, PredefinedOp.SUM);
              if (world.rank() == 1) {
                world.collectives().barrier();
              }
              world.context().resources().requests().await(summing);
            });

    assertThat(sums).isDeepEqualTo(new int[][] {{3}, {3}});
  }
}

package dev.muster.simulation;

import static dev.muster.datatype.Primitive.BYTE;
import static dev.muster.datatype.Primitive.LONG;
import static org.assertj.core.api.Assertions.assertThat;

import dev.muster.context.CollectiveMode;
import dev.muster.datatype.reduction.UserOp;
import dev.muster.engine.operation.Operation;
import dev.muster.memory.Memory;
import dev.muster.pointtopoint.PointToPoint;
import dev.muster.pointtopoint.SendMode;
import dev.muster.rma.Window;
import dev.muster.testing.ReceiveStatus;
import dev.muster.testing.SimulatedRank;
import dev.muster.testing.Storage;
import java.util.SplittableRandom;
import java.util.function.Consumer;
import org.junit.jupiter.api.Test;

/**
 * Tests what a rank does for others while its program is outside MPI, and what it must not do then.
 */
class AbsentRankTest {
  private static final int LONG_MESSAGE = 20_000;

  /** Rank 1 does its part, and then calls no MPI until rank 0 has done its own. */
  private static void whileRankOneIsAway(
      Consumer<SimulatedRank> first, Consumer<SimulatedRank> meanwhile) {
    Seeds.forEach(
        12,
        seed -> {
          SimulatedJob job = new SimulatedJob(2, new SplittableRandom(seed));
          boolean[] done = {false};
          job.run(
              rank -> {
                if (seed % 3 == 0) {
                  rank.engine.enableThreads(() -> true);
                }
                if (rank.world.rank() == 1) {
                  first.accept(rank);
                  job.scheduler.await(() -> done[0], SeededScheduler.NEVER);
                } else {
                  meanwhile.accept(rank);
                  done[0] = true;
                }
              });
        });
  }

  @Test
  void sendIsCancelled() {
    whileRankOneIsAway(
        _ -> {},
        rank -> {
          Operation send = rank.world.pointToPoint().startSend(null, 0, BYTE, 1, 0, true);
          rank.requests.cancel(() -> send);
          rank.requests.awaitCompletion(send);
          assertThat(send.isCancelled()).isTrue();
        });
  }

  @Test
  void itsBufferedSendIsReceived() {
    byte[] message = Storage.noise(LONG_MESSAGE, 1);
    whileRankOneIsAway(
        rank -> {
          PointToPoint world = rank.world.pointToPoint();
          rank.bufferedSends.attach(2 * LONG_MESSAGE, null);
          var _ =
              world
                  .prepareSend(Memory.wrap(message), LONG_MESSAGE, BYTE, 0, 0, SendMode.BUFFERED)
                  .get();
        },
        rank -> {
          byte[] got = new byte[LONG_MESSAGE];
          rank.world
              .pointToPoint()
              .receive(Memory.wrap(got), got.length, BYTE, 1, 0, ReceiveStatus::new);
          assertThat(got).isEqualTo(message);
        });
  }

  @Test
  void opOfTheProgramsNeverRunsBesideTheProgram() {
    Seeds.forEach(
        12,
        seed -> {
          SimulatedJob job = new SimulatedJob(2, new SplittableRandom(seed));
          job.run(
              rank -> {
                if (seed % 2 == 0) {
                  Window.createDynamic(rank.engine, rank.world);
                }
                boolean[] away = {false};
                UserOp sum =
                    new UserOp(
                        (in, inOut, _, _) ->
                            inOut.putLong(0, away[0] ? -1 : in.getLong(0) + inOut.getLong(0)),
                        true);
                job.scheduler.sleep(rank.world.rank() * 1_000_000L);
                Memory value = Longs.in(Storage.HEAP, 1);
                Operation call =
                    rank.world
                        .collectives(CollectiveMode.NONBLOCKING)
                        .allReduce(value, value, 1, LONG, sum);
                away[0] = true;
                job.scheduler.sleep(5_000_000_000L);
                away[0] = false;
                rank.requests.await(call);
                assertThat(Longs.of(value)).containsExactly(2);
              });
        });
  }
}

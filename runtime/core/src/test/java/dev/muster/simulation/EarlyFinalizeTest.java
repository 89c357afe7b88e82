package dev.muster.simulation;

import static dev.muster.datatype.Primitive.BYTE;
import static dev.muster.pointtopoint.PointToPoint.ANY_SOURCE;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.muster.communicator.CommunicatorConstructors;
import dev.muster.context.CollectiveMode;
import dev.muster.datatype.reduction.PredefinedOp;
import dev.muster.engine.operation.Operation;
import dev.muster.group.ProcessGroup;
import dev.muster.memory.Memory;
import dev.muster.pointtopoint.PointToPoint;
import dev.muster.rma.LocalBuffer;
import dev.muster.rma.RmaSynchronization;
import dev.muster.rma.TargetBuffer;
import dev.muster.rma.Window;
import dev.muster.testing.ReceiveStatus;
import dev.muster.testing.SimulatedRank;
import java.util.SplittableRandom;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.junit.jupiter.api.Named;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** A wait for a rank that has called Finalize ends the job, and no other wait does. */
class EarlyFinalizeTest {
  private static final long SECOND = 1_000_000_000L;
  private static final int SEEDS = 8;
  private static final int FINALIZED = 1;

  private static PointToPoint world(SimulatedRank rank) {
    return rank.world.pointToPoint();
  }

  private static Operation receive(SimulatedRank rank, int source) {
    return world(rank).startReceive(null, 0, BYTE, source, 0);
  }

  private static Memory oneByte() {
    return Memory.wrap(new byte[1]);
  }

  private static Window window(SimulatedRank rank) {
    return Window.create(rank.engine, rank.world, () -> Window.Part.of(oneByte(), 1, 1));
  }

  private static Named<Consumer<SimulatedRank>> call(String name, Consumer<SimulatedRank> call) {
    return Named.of(name, call);
  }

  static Stream<Named<Consumer<SimulatedRank>>> callsThatNeedTheFinalizedRank() {
    return Stream.of(
        call("barrier", rank -> rank.world.collectives().barrier()),
        call("bcast", rank -> rank.world.collectives().broadcast(oneByte(), 1, BYTE, FINALIZED)),
        call(
            "iAllReduce",
            rank ->
                rank.requests.awaitCompletion(
                    rank.world
                        .collectives(CollectiveMode.NONBLOCKING)
                        .allReduce(oneByte(), oneByte(), 1, BYTE, PredefinedOp.SUM))),
        call("dup", rank -> CommunicatorConstructors.dup(rank.world)),
        call("disconnect", rank -> rank.world.disconnect()),
        call("recv", rank -> world(rank).receive(null, 0, BYTE, FINALIZED, 0, ReceiveStatus::new)),
        call("sSend", rank -> world(rank).send(null, 0, BYTE, FINALIZED, 0, true)),
        call("probe", rank -> world(rank).probe(FINALIZED, 0, ReceiveStatus::new)),
        call("mProbe", rank -> world(rank).matchingProbe(FINALIZED, 0)),
        call("wait", rank -> rank.requests.awaitCompletion(receive(rank, FINALIZED))),
        call(
            "waitAny",
            rank ->
                rank.requests.firstComplete(
                    new Operation[] {receive(rank, FINALIZED), null, receive(rank, FINALIZED)},
                    true)));
  }

  @ParameterizedTest
  @MethodSource("callsThatNeedTheFinalizedRank")
  void waitForARankInFinalizeEndsTheJobAndNamesIt(Consumer<SimulatedRank> call) {
    expectFailure(
        "Rank 1 has called Finalize, but this rank still waits for it",
        (_, rank) -> {
          if (rank.world.rank() != FINALIZED) {
            call.accept(rank);
            throw new AssertionError("the call has succeeded");
          }
        });
  }

  @Test
  void waitForAnySourceEndsTheJobOnceAllOthersAreInFinalize() {
    expectFailure(
        "has called Finalize, but this rank still waits for it",
        (_, rank) -> {
          if (rank.world.rank() == 0) {
            rank.requests.await(receive(rank, ANY_SOURCE));
          }
        });
  }

  @Test
  void waitForThePostOfARankInFinalizeEndsTheJob() {
    expectFailure(
        "This rank has called Finalize, but rank 0 still waits for it to post a window",
        (_, rank) -> {
          RmaSynchronization epochs = window(rank).synchronization();
          if (rank.world.rank() == 0) {
            epochs.start(ProcessGroup.of(FINALIZED));
            epochs.complete();
          }
        });
  }

  @Test
  void waitForTheCompleteOfARankInFinalizeEndsTheJob() {
    expectFailure(
        "Rank 1 has called Finalize, but this rank still waits for it",
        (_, rank) -> {
          RmaSynchronization epochs = window(rank).synchronization();
          if (rank.world.rank() == 0) {
            epochs.post(ProcessGroup.of(FINALIZED));
            epochs.await();
          }
        });
  }

  @Test
  void waitForALockThatARankInFinalizeHoldsEndsTheJob() {
    expectFailure(
        "Rank 1 has called Finalize, but this rank still waits for it to release its lock",
        (_, rank) -> {
          RmaSynchronization epochs = window(rank).synchronization();
          if (rank.world.rank() == FINALIZED) {
            epochs.lock(0, false, false);
          }
          rank.world.collectives().barrier();
          if (rank.world.rank() == 0) {
            epochs.lock(0, true, false);
          }
        });
  }

  @Test
  void waitGoesOnWhileAnyRankThatCouldEndItHasNotFinalized() {
    expectSuccess(
        (job, rank) -> {
          if (rank.world.rank() == 0) {
            rank.requests.await(receive(rank, ANY_SOURCE));
            Operation never = receive(rank, FINALIZED);
            Operation[] either = {never, receive(rank, 2)};
            assertThat(rank.requests.firstComplete(either, true)).isEqualTo(1);
            rank.requests.cancel(() -> never);
          }
          for (int left = rank.world.rank() == 2 ? 2 : 0; left > 0; left--) {
            job.scheduler.sleep(15 * SECOND);
            world(rank).send(null, 0, BYTE, 0, 0, false);
          }
        });
  }

  @Test
  void freedRequestsAndWindowsOfARankInFinalizeStillServeOthers() {
    expectSuccess(
        (job, rank) -> {
          Window window = window(rank);
          Memory buffer = Memory.wrap(new byte[5000]);
          if (rank.world.rank() == FINALIZED) {
            rank.requests.abandon(world(rank).startSend(buffer, 5000, BYTE, 0, 0, true));
            rank.requests.abandon(world(rank).startReceive(null, 0, BYTE, 0, 1));
          } else if (rank.world.rank() == 2) {
            job.scheduler.sleep(15 * SECOND);
            world(rank).send(null, 0, BYTE, 0, 2, false);
          } else {
            world(rank).receive(null, 0, BYTE, ANY_SOURCE, 2, ReceiveStatus::new);
            world(rank).receive(buffer, 5000, BYTE, FINALIZED, 0, ReceiveStatus::new);
            world(rank).send(null, 0, BYTE, FINALIZED, 1, true);
            window.synchronization().lock(FINALIZED, true, false);
            window
                .communication()
                .put(new LocalBuffer(oneByte(), 1, BYTE), new TargetBuffer(FINALIZED, 0, 1, BYTE));
            window.synchronization().unlock(FINALIZED);
          }
        });
  }

  @Test
  void waitThatAnotherThreadEndsIsLeftAlone() {
    expectSuccess(
        (job, rank) -> {
          if (rank.world.rank() != 0) {
            return;
          }
          rank.engine.enableThreads(() -> true);
          Operation never = receive(rank, FINALIZED);
          job.inParallel(
              "thread",
              3,
              thread -> {
                switch (thread) {
                  case 0 -> rank.requests.awaitCompletion(never);
                  case 1 -> world(rank).receive(null, 0, BYTE, ANY_SOURCE, 1, ReceiveStatus::new);
                  default -> {
                    job.scheduler.sleep(60 * SECOND);
                    rank.requests.cancel(() -> never);
                    world(rank).send(null, 0, BYTE, 0, 1, false);
                  }
                }
              });
          assertThat(never.isCancelled()).isTrue();
        });
  }

  /** Ranks come to their calls at any time, and half of the jobs ask for threads and use none. */
  private static void expectFailure(String text, BiConsumer<SimulatedJob, SimulatedRank> program) {
    Seeds.forEach(
        SEEDS,
        seed -> {
          SplittableRandom random = new SplittableRandom(seed);
          SimulatedJob job = new SimulatedJob(random.nextInt(2, 7), random);
          Consumer<SimulatedRank> main =
              rank -> {
                if (seed % 2 == 1) {
                  rank.engine.enableThreads(() -> false);
                }
                job.scheduler.sleep(random.nextLong(3 * SECOND));
                program.accept(job, rank);
              };
          assertThatThrownBy(() -> job.run(main)).hasMessageContaining(text);
          assertThat(job.reports().getFirst().diagnosis().reason()).isEqualTo("EarlyFinalize");
        });
  }

  private static void expectSuccess(BiConsumer<SimulatedJob, SimulatedRank> program) {
    Seeds.forEach(
        SEEDS,
        seed -> {
          SimulatedJob job = new SimulatedJob(3, new SplittableRandom(seed));
          job.run(rank -> program.accept(job, rank));
          assertThat(job.reports()).isEmpty();
        });
  }
}

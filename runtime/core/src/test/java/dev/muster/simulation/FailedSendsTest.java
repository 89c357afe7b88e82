package dev.muster.simulation;

import static dev.muster.datatype.Primitive.BYTE;
import static dev.muster.datatype.Primitive.LONG;
import static dev.muster.testing.Storage.contents;
import static dev.muster.testing.Storage.noise;
import static org.assertj.core.api.Assertions.assertThat;

import dev.muster.context.CollectiveMode;
import dev.muster.datatype.reduction.PredefinedOp;
import dev.muster.datatype.reduction.ReduceOp;
import dev.muster.datatype.reduction.UserOp;
import dev.muster.diagnosis.CallException;
import dev.muster.diagnosis.ErrorClass;
import dev.muster.engine.operation.Operation;
import dev.muster.memory.Memory;
import dev.muster.pointtopoint.PointToPoint;
import dev.muster.pointtopoint.SendMode;
import dev.muster.rma.LocalBuffer;
import dev.muster.rma.TargetBuffer;
import dev.muster.rma.Window;
import dev.muster.testing.SimulatedRank;
import dev.muster.testing.Storage;
import java.lang.foreign.Arena;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.SplittableRandom;
import java.util.function.Function;
import java.util.function.Supplier;
import org.junit.jupiter.api.Test;

/** No rank is told of success when its data came from a rank that failed half way. */
class FailedSendsTest {
  private static final int SEEDS = 60;

  /** Starts an operation on a copy of some bytes, whose arena is closed at any point of it. */
  private static Operation closedMeanwhile(
      SimulatedRank rank,
      SplittableRandom random,
      byte[] bytes,
      Function<Memory, Operation> start) {
    try (Arena arena = random.nextBoolean() ? Arena.ofConfined() : Arena.ofShared()) {
      Memory buffer = Memory.of(arena.allocate(bytes.length));
      Memory.copy(Memory.wrap(bytes), 0, buffer, 0, bytes.length);
      Operation operation = start.apply(buffer);
      for (int polls = random.nextInt(1 << random.nextInt(9)); polls > 0; polls--) {
        rank.engine.poll();
      }
      return operation;
    }
  }

  private static CallException errorOf(Runnable call) {
    try {
      call.run();
      return null;
    } catch (CallException e) {
      return e;
    }
  }

  @Test
  void messageArrivesWholeOrBothEndsFailAndTheNextOneIsUnharmed() {
    List<Boolean> whole = new ArrayList<>();
    Seeds.forEach(
        SEEDS,
        seed -> {
          SplittableRandom random = new SplittableRandom(seed);
          byte[] message = noise(1 + random.nextInt(20_000), seed);
          CallException[] errors = new CallException[2];
          SimulatedJob job = new SimulatedJob(2, random.split()).eagerUpTo(1 << 15);
          job.run(
              rank -> {
                PointToPoint world = rank.world.pointToPoint();
                if (rank.world.rank() == 0) {
                  Operation send =
                      closedMeanwhile(
                          rank,
                          random,
                          message,
                          from -> world.startSend(from, message.length, BYTE, 1, 0, seed % 3 == 0));
                  errors[0] = errorOf(() -> rank.requests.await(send));
                  world.send(Memory.wrap(message), message.length, BYTE, 1, 0, false);
                  return;
                }
                job.scheduler.sleep(random.nextLong(2_000_000));
                for (int turn = 0; turn < 2; turn++) {
                  Memory to = Storage.DIRECT.empty(message.length);
                  Operation receive = world.startReceive(to, message.length, BYTE, 0, 0);
                  CallException error = errorOf(() -> rank.requests.await(receive));
                  if (turn == 0 && error != null) {
                    errors[1] = error;
                  } else {
                    assertThat(error).isNull();
                    assertThat(contents(to)).isEqualTo(message);
                  }
                }
              });
          whole.add(errors[1] == null);
          if (errors[1] != null) {
            assertThat(errors).allMatch(error -> error.errorClass() == ErrorClass.BUFFER);
            assertThat(errors[1]).hasMessageContaining("rank 0 closed its buffer's arena");
          }
        });
    assertThat(whole).contains(true, false);
  }

  @Test
  void persistentSendFromAClosedArenaFailsAtBothEnds() {
    Seeds.forEach(
        8,
        seed ->
            new SimulatedJob(2, new SplittableRandom(seed))
                .run(
                    rank -> {
                      PointToPoint world = rank.world.pointToPoint();
                      rank.world.collectives().barrier(); // so that the link takes it at once
                      Supplier<Operation> start;
                      try (Arena arena = Arena.ofConfined()) {
                        start =
                            rank.world.rank() == 0
                                ? world.prepareSend(
                                    Memory.of(arena.allocate(8)), 8, BYTE, 1, 0, SendMode.STANDARD)
                                : world.prepareReceive(Storage.HEAP.empty(8), 8, BYTE, 0, 0);
                      }
                      assertThat(errorOf(() -> rank.requests.await(start.get())))
                          .hasMessageContaining("rank 0 closed its buffer's arena");
                    }));
  }

  @Test
  void sumIsRightInEveryRankThatIsNotToldOfTheClosedArena() {
    List<Boolean> right = new ArrayList<>();
    Seeds.forEach(
        SEEDS,
        seed -> {
          SplittableRandom random = new SplittableRandom(seed);
          long[] ones = new long[1 + random.nextInt(2000)];
          Arrays.fill(ones, 1);
          SimulatedJob job = new SimulatedJob(random.nextInt(2, 6), random.split());
          int closer = random.nextInt(job.size);
          job.run(
              rank -> {
                Memory sums = Longs.in(Storage.DIRECT, new long[ones.length]);
                Function<Memory, Operation> start =
                    in ->
                        rank.world
                            .collectives(CollectiveMode.NONBLOCKING)
                            .allReduce(in, sums, ones.length, LONG, PredefinedOp.SUM);
                Operation call =
                    rank.world.rank() == closer
                        ? closedMeanwhile(rank, random, contents(Memory.wrap(ones)), start)
                        : start.apply(Memory.wrap(ones));
                CallException error = errorOf(() -> rank.requests.await(call));
                right.add(error == null);
                if (error == null) {
                  assertThat(Longs.of(sums)).containsOnly(job.size);
                } else {
                  assertThat(error.errorClass()).isEqualTo(ErrorClass.BUFFER);
                }
              });
        });
    assertThat(right).contains(true, false);
  }

  @Test
  void opThatThrowsInOneRankGivesNoOtherAWrongResult() {
    List<String> errors = new ArrayList<>();
    Seeds.forEach(
        SEEDS,
        seed -> {
          SplittableRandom random = new SplittableRandom(seed);
          SimulatedJob job = new SimulatedJob(random.nextInt(3, 7), random.split());
          int thrower = random.nextInt(job.size);
          job.run(
              rank -> {
                ReduceOp sum =
                    new UserOp(
                        (in, inOut, _, _) -> {
                          assertThat(rank.world.rank()).isNotEqualTo(thrower);
                          inOut.putLong(0, in.getLong(0) + inOut.getLong(0));
                        },
                        true);
                Memory value = Longs.in(Storage.HEAP, 1);
                CallException error =
                    errorOf(() -> rank.world.collectives().allReduce(value, value, 1, LONG, sum));
                if (error == null) {
                  assertThat(Longs.of(value)).containsExactly(job.size);
                } else if (rank.world.rank() != thrower) {
                  errors.add(error.getMessage().replace("rank " + thrower, "the thrower"));
                }
              });
        });
    assertThat(errors)
        .isNotEmpty()
        .allMatch(
            text -> text.startsWith("the call failed on the thrower: the op's function threw"));
  }

  @Test
  void accumulateAddsNothingButItsOwnData() {
    List<Boolean> whole = new ArrayList<>();
    Seeds.forEach(
        SEEDS,
        seed -> {
          SplittableRandom random = new SplittableRandom(seed);
          byte[] data = noise(5000 + random.nextInt(10_000), seed);
          byte[] part = new byte[data.length];
          CallException[] error = new CallException[1];
          new SimulatedJob(2, random.split())
              .run(
                  rank -> {
                    Window window =
                        Window.create(
                            rank.engine,
                            rank.world,
                            () -> Window.Part.of(Memory.wrap(part), part.length, 1));
                    if (rank.world.rank() == 0) {
                      TargetBuffer target = new TargetBuffer(1, 0, data.length, BYTE);
                      window.synchronization().lock(1, true, false);
                      closedMeanwhile(
                          rank,
                          random,
                          data,
                          from ->
                              window
                                  .communication()
                                  .accumulate(
                                      new LocalBuffer(from, data.length, BYTE),
                                      target,
                                      PredefinedOp.SUM));
                      error[0] = errorOf(() -> window.synchronization().unlock(1));
                    }
                    window.free();
                  });
          whole.add(Arrays.equals(part, data));
          if (!whole.getLast()) {
            assertThat(part).containsOnly(0);
            assertThat(error[0].errorClass()).isEqualTo(ErrorClass.BUFFER);
          }
        });
    assertThat(whole).contains(true, false);
  }
}

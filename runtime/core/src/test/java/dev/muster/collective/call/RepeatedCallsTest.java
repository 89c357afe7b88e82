package dev.muster.collective.call;

import static dev.muster.datatype.Primitive.DOUBLE;
import static dev.muster.datatype.Primitive.INT;
import static dev.muster.datatype.reduction.PredefinedOp.MAX;
import static dev.muster.datatype.reduction.PredefinedOp.SUM;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.muster.collective.selection.Algorithm;
import dev.muster.collective.selection.TuningTable;
import dev.muster.communicator.Communicator;
import dev.muster.context.CollectiveTag;
import dev.muster.diagnosis.CallException;
import dev.muster.memory.Memory;
import dev.muster.testing.TestJob;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.DoubleBuffer;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.concurrent.locks.LockSupport;
import java.util.function.BooleanSupplier;
import java.util.function.IntUnaryOperator;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/**
 * From its third time on, a blocking collective runs from a kept schedule. Nothing else may change.
 */
class RepeatedCallsTest {
  private static final int TIMES = 8;

  @ParameterizedTest
  @CsvSource({"SHM, 2", "SHM, 5", "MIXED, 4"})
  void resultsHoldWhileBuffersChangeAndRanksComeLate(TestJob.Layout layout, int size) {
    new TestJob(size, layout)
        .cpus(2)
        .run(
            rank -> {
              Random own = new Random(rank.world().rank());
              for (int count : new int[] {0, 1, 27, 5000, 20_000, 40_000}) {
                for (int time = 0; time < TIMES; time++) {
                  if (own.nextInt(3) == 0) {
                    LockSupport.parkNanos(200_000);
                  }
                  callEach(rank.world(), count, time, rank.world().rank() % 2 == time / 6);
                }
              }
            });
  }

  /** Rank r gives {@code r + time + i} as its element i. */
  private static void callEach(Communicator comm, int count, int time, boolean direct) {
    int size = comm.size();
    int base = comm.rank() + time;
    int sum = size * (size - 1) / 2 + size * time;
    Collectives calls = comm.collectives();
    Memory in = ints(count * size, direct, i -> base + i);
    Memory out = ints(count, direct, _ -> -1);

    calls.allReduce(in, out, count, INT, SUM);
    expect(out, count, i -> sum + size * i);
    calls.allReduce(in, out, count, INT, MAX);
    expect(out, count, i -> size - 1 + time + i);
    calls.reduceScatterBlock(in, out, count, INT, SUM);
    expect(out, count, i -> sum + size * (comm.rank() * count + i));
    calls.scan(in, out, count, INT, MAX, false);
    expect(out, count, i -> base + i);
    calls.reduce(in, out, count, INT, SUM, size - 1);
    expect(out, count, i -> comm.rank() == size - 1 ? sum + size * i : base + i);
    calls.broadcast(out, count, INT, 0);
    expect(out, count, i -> time + i);
    calls.allReduce(in, in, count, INT, SUM);
    expect(in, count, i -> sum + size * i);
    calls.barrier();
  }

  @Test
  void badBufferIsStillRefused() {
    new TestJob(2, TestJob.Layout.SHM)
        .run(
            rank -> {
              Collectives calls = rank.world().collectives();
              Memory in = Memory.wrap(new double[4]);
              for (int time = 0; time < TIMES; time++) {
                calls.allReduce(in, Memory.wrap(new double[4]), 4, DOUBLE, SUM);
              }
              DoubleBuffer readOnly =
                  ByteBuffer.allocateDirect(32)
                      .order(ByteOrder.nativeOrder())
                      .asDoubleBuffer()
                      .asReadOnlyBuffer();
              for (Object bad : List.of(new double[3], new float[8], readOnly)) {
                assertThatThrownBy(() -> calls.allReduce(in, Memory.wrap(bad), 4, DOUBLE, SUM))
                    .isInstanceOf(CallException.class);
              }
              assertThatThrownBy(() -> calls.allReduce(null, in, 4, DOUBLE, SUM))
                  .hasMessageContaining("null");
            });
  }

  @Test
  void overlappingBuffersGiveTheSameResult() {
    new TestJob(2, TestJob.Layout.SHM)
        .run(
            rank -> {
              for (int time = 0; time < TIMES; time++) {
                Memory all = ints(400, false, i -> i);
                Memory out = all.slice(time < TIMES - 1 ? 800 : 4, 800);
                rank.world().collectives().allReduce(all, out, 200, INT, SUM);
                expect(out, 200, i -> 2 * i);
              }
            });
  }

  @Test
  void rankWithAnotherCountIsStillFound() {
    new TestJob(2, TestJob.Layout.SHM)
        .spinning()
        .run(
            rank -> {
              Collectives calls = rank.world().collectives();
              Memory data = Memory.wrap(new int[2]);
              for (int time = 0; time < TIMES; time++) {
                calls.allReduce(data, data, 1, INT, SUM);
                calls.allReduce(data, data, 2, INT, SUM);
              }
              assertThatThrownBy(
                      () -> calls.allReduce(data, data, 1 + rank.world().rank(), INT, SUM))
                  .hasMessageContaining("same count");
            });
  }

  @Test
  void scheduleIsKeptFromTheSecondCallAndUntilTheRankIsTuned() {
    new TestJob(2, TestJob.Layout.SHM)
        .run(
            rank -> {
              Communicator world = rank.world();
              BooleanSupplier repeats =
                  () ->
                      world
                          .recentCalls()
                          .find(CollectiveTag.BARRIER, 0, null, 0, null, null, 0, false)
                          .run(Memory.NONE, Memory.NONE);
              world.collectives().barrier();
              assertThat(repeats.getAsBoolean()).isFalse();
              world.collectives().barrier();
              assertThat(repeats.getAsBoolean()).isTrue();
              rank.tune(List.of(new TuningTable.Row(Algorithm.LINEAR_BARRIER, 1, 0, 1)));
              assertThat(repeats.getAsBoolean()).isFalse();
              world.collectives().barrier();
              assertThat(repeats.getAsBoolean()).isTrue();
            });
  }

  private static Memory ints(int count, boolean direct, IntUnaryOperator value) {
    int[] values = IntStream.range(0, count).map(value).toArray();
    return Memory.wrap(
        direct
            ? ByteBuffer.allocateDirect(4 * count)
                .order(ByteOrder.nativeOrder())
                .asIntBuffer()
                .put(values)
            : values);
  }

  private static void expect(Memory memory, int count, IntUnaryOperator value) {
    int[] seen = new int[count];
    Memory.copy(memory, 0, Memory.wrap(seen), 0, 4L * count);
    assertThat(Arrays.mismatch(seen, IntStream.range(0, count).map(value).toArray())).isNegative();
  }
}

package dev.muster.simulation;

import static dev.muster.datatype.Primitive.LONG;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.muster.engine.operation.Operation;
import dev.muster.group.SpecialRanks;
import dev.muster.memory.Memory;
import dev.muster.pointtopoint.PartitionedReceive;
import dev.muster.pointtopoint.PartitionedSend;
import dev.muster.pointtopoint.PointToPoint;
import dev.muster.request.RequestState;
import dev.muster.testing.ReceiveStatus;
import dev.muster.testing.SimulatedRank;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.SplittableRandom;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;

class PartitionedMessagesTest {
  private static final int TAG = 5;
  private static final int THREADS = 3;
  private static final int ROUNDS = 3;

  private static RequestState send(SimulatedRank rank, long[] data, int partitions, int dest) {
    return RequestState.persistent(
        rank.requests,
        rank.world
            .pointToPoint()
            .preparePartitionedSend(
                Memory.wrap(data), partitions, data.length / partitions, LONG, dest, TAG));
  }

  private static RequestState receive(SimulatedRank rank, long[] data, int partitions, int source) {
    return RequestState.persistent(
        rank.requests,
        rank.world
            .pointToPoint()
            .preparePartitionedReceive(
                Memory.wrap(data), partitions, data.length / partitions, LONG, source, TAG));
  }

  private static long[] message(int round, int sender, int length) {
    return LongStream.range(0, length).map(i -> 1_000_000 * round + 100_000 * sender + i).toArray();
  }

  @Test
  void threadsMarkPartitionsInAnyOrderAndTheReceiverCutsTheMessageItsOwnWay() {
    Seeds.forEach(
        12,
        seed -> {
          SplittableRandom random = new SplittableRandom(seed);
          int sent = random.nextInt(1, 10);
          int received = random.nextInt(1, 10);
          int length = sent * received * random.nextInt(0, 40);
          SimulatedJob job = new SimulatedJob(random.nextInt(1, 4), random);
          job.run(rank -> passAround(job, rank, length, sent, received, new Random(seed)));
        });
  }

  private static void passAround(
      SimulatedJob job, SimulatedRank rank, int length, int sent, int received, Random random) {
    int me = rank.world.rank();
    int from = (me + job.size - 1) % job.size;
    long[] out = new long[length];
    long[] in = new long[length];
    rank.engine.enableThreads(() -> true);
    RequestState send = send(rank, out, sent, (me + 1) % job.size);
    RequestState receive = receive(rank, in, received, from);
    List<Integer> order = new ArrayList<>(IntStream.range(0, sent).boxed().toList());
    for (int round = 1; round <= ROUNDS; round++) {
      long[] mine = message(round, me, length);
      int each = length / sent;
      Collections.shuffle(order, random);
      send.start();
      job.inParallel(
          "thread",
          THREADS,
          thread -> {
            if (thread == 0) {
              receive.start();
            }
            for (int i = thread; i < sent; i += THREADS) {
              int partition = order.get(i);
              System.arraycopy(mine, partition * each, out, partition * each, each);
              PartitionedSend.of(send).markReady(partition, partition);
            }
          });
      receive.complete(
          done ->
              assertThat(done.status(ReceiveStatus::new))
                  .isEqualTo(new ReceiveStatus(from, TAG, 8L * length)));
      send.complete(_ -> {});
      assertThat(in).isEqualTo(message(round, from, length));
    }
  }

  /** Runs a program on one rank, which sends to itself. */
  private static void alone(Consumer<SimulatedRank> program) {
    new SimulatedJob(1, new SplittableRandom(1)).run(program);
  }

  @Test
  void partitionHasArrivedOnceAllThatOverlapItAreReady() {
    alone(
        rank -> {
          long[] in = new long[6];
          RequestState send = send(rank, new long[] {1, 2, 3, 4, 5, 6}, 3, 0);
          RequestState receive = receive(rank, in, 2, 0);
          PartitionedReceive partitions = PartitionedReceive.of(receive);
          assertThat(partitions.hasArrived(0)).as("while it is not active").isTrue();
          send.start();
          receive.start();
          PartitionedSend.of(send).markReady(new int[] {2});
          assertThat(partitions.hasArrived(1)).isFalse();
          PartitionedSend.of(send).markReady(1, 1);
          assertThat(partitions.hasArrived(1)).isTrue();
          assertThat(partitions.hasArrived(0)).isFalse();
          assertThat(in).containsExactly(0, 0, 3, 4, 5, 6);
          assertThat(send.test()).isFalse();
        });
  }

  @Test
  void requestsMatchInTheOrderOfTheirMakingAndNeverAnOrdinaryMessage() {
    alone(
        rank -> {
          PointToPoint world = rank.world.pointToPoint();
          long[][] in = new long[3][1];
          Operation any =
              world.startReceive(
                  Memory.wrap(in[2]), 1, LONG, PointToPoint.ANY_SOURCE, PointToPoint.ANY_TAG);
          receive(rank, new long[1], 1, 0).free();
          send(rank, new long[] {9}, 1, 0).free();
          List<RequestState> sends =
              List.of(send(rank, new long[] {1}, 1, 0), send(rank, new long[] {2}, 1, 0));
          for (RequestState send : sends.reversed()) {
            send.start();
            PartitionedSend.of(send).markReady(0, 0);
          }
          assertThat(rank.requests.test(any)).isFalse();
          world.send(Memory.wrap(new long[] {3}), 1, LONG, 0, TAG, false);
          world.send(Memory.wrap(new long[] {4}), 1, LONG, 0, TAG, false);
          for (int i = 0; i < 2; i++) {
            RequestState receive = receive(rank, in[i], 1, 0);
            receive.start();
            receive.complete(_ -> {});
          }
          rank.requests.await(any);
          assertThat(in).isDeepEqualTo(new long[][] {{1}, {2}, {3}});
        });
  }

  @Test
  void longerMessageFailsEachStartOfTheReceiveAndWritesNothing() {
    alone(
        rank -> {
          long[] in = new long[1];
          RequestState send = send(rank, new long[] {1, 2}, 2, 0);
          RequestState receive = receive(rank, in, 1, 0);
          for (int round = 0; round < 2; round++) {
            send.start();
            receive.start();
            PartitionedSend.of(send).markReady(0, 1);
            send.complete(_ -> {});
            assertThatThrownBy(() -> PartitionedReceive.of(receive).hasArrived(0))
                .hasMessageContaining("the same size");
            assertThatThrownBy(() -> receive.complete(_ -> {}))
                .hasMessageContaining("has 16 bytes, and the receive's partitions have 8");
          }
          assertThat(in).containsOnly(0);
        });
  }

  @Test
  void shorterMessageFailsTheReceiveButIsWritten() {
    alone(
        rank -> {
          long[] in = new long[3];
          RequestState send = send(rank, new long[] {1, 2}, 2, 0);
          RequestState receive = receive(rank, in, 1, 0);
          send.start();
          receive.start();
          PartitionedSend.of(send).markReady(0, 1);
          send.complete(_ -> {});
          assertThatThrownBy(() -> receive.complete(_ -> {})).hasMessageContaining("the same size");
          assertThat(in).containsExactly(1, 2, 0);
        });
  }

  @Test
  void listWithABadPartitionSendsNone() {
    alone(
        rank -> {
          RequestState send = send(rank, new long[3], 3, SpecialRanks.PROC_NULL);
          assertThatThrownBy(() -> PartitionedSend.of(send)).hasMessageContaining("start it first");
          send.start();
          PartitionedSend partitions = PartitionedSend.of(send);
          partitions.markReady(2, 2);
          assertThatThrownBy(() -> partitions.markReady(new int[] {0, 3}))
              .hasMessageContaining("partition 3 is out of range");
          assertThatThrownBy(() -> partitions.markReady(new int[] {0, 2}))
              .hasMessage("partition 2 has been marked ready already");
          assertThatThrownBy(() -> partitions.markReady(new int[] {0, 1, 0}))
              .hasMessage("partition 0 has been marked ready already");
          partitions.markReady(new int[] {1, 0});
          assertThat(send.test()).isTrue();
        });
  }

  @Test
  void waitForTheSendOfARankThatHasFinalizedEndsTheJob() {
    assertThatThrownBy(
            () ->
                new SimulatedJob(2, new SplittableRandom(1))
                    .run(
                        rank -> {
                          if (rank.world.rank() == 0) {
                            RequestState receive = receive(rank, new long[1], 1, 1);
                            receive.start();
                            receive.complete(_ -> {});
                          }
                        }))
        .hasMessageContaining("has called Finalize");
  }
}

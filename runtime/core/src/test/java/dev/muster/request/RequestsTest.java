package dev.muster.request;

import static dev.muster.datatype.Primitive.BYTE;
import static dev.muster.datatype.Primitive.FLOAT;
import static dev.muster.datatype.Primitive.INT;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.muster.collective.schedule.PersistentCollective;
import dev.muster.context.CollectiveMode;
import dev.muster.diagnosis.CallSite;
import dev.muster.engine.operation.Operation;
import dev.muster.engine.operation.WaitDescription;
import dev.muster.engine.progress.WaitMonitor;
import dev.muster.memory.Memory;
import dev.muster.pointtopoint.BufferedSends;
import dev.muster.pointtopoint.PartitionedSend;
import dev.muster.pointtopoint.PointToPoint;
import dev.muster.pointtopoint.SendMode;
import dev.muster.rank.Rank;
import dev.muster.testing.ReceiveStatus;
import dev.muster.testing.TestJob;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.locks.LockSupport;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Generalized requests, buffers, {@code Isendrecv}, and what reports call the operations. */
class RequestsTest {
  /** A message of this size waits for its receive. */
  private static final int LONG_MESSAGE = 1 << 20;

  private static class Recorder implements GeneralizedRequest.Callbacks {
    final List<String> calls = new ArrayList<>();

    @Override
    public GeneralizedRequest.Outcome query() {
      calls.add("query");
      return new GeneralizedRequest.Outcome(3, 7, 12, false);
    }

    @Override
    public void free() {
      calls.add("free");
    }

    @Override
    public void cancel(boolean finished) {
      calls.add("cancel " + finished);
    }
  }

  private static void alone(TestJob.Program program) {
    new TestJob(1, TestJob.Layout.SHM).run(program);
  }

  @ParameterizedTest
  @ValueSource(booleans = {false, true})
  void anotherThreadWakesTheSleepingWaitForAGeneralizedRequest(boolean threads) {
    alone(
        rank -> {
          if (threads) {
            rank.engine().enableThreads(() -> true);
          }
          Recorder recorder = new Recorder();
          GeneralizedRequest request = GeneralizedRequest.start(rank.requests(), recorder);
          WaitMonitor monitor = rank.engine().waitMonitor();
          Thread.startVirtualThread(
              () -> {
                while (WaitMonitor.idle(monitor.idleSince()).isZero()) {
                  LockSupport.parkNanos(1_000_000);
                }
                request.markComplete();
              });
          request.complete(
              done ->
                  assertThat(done.status(ReceiveStatus::new))
                      .isEqualTo(new ReceiveStatus(3, 7, 12)));
          assertThat(recorder.calls).containsExactly("query", "free");
        });
  }

  @Test
  void generalizedRequestThatIsFreedEarlyIsFreedWhenItIsMarkedComplete() {
    alone(
        rank -> {
          Recorder recorder = new Recorder();
          GeneralizedRequest request = GeneralizedRequest.start(rank.requests(), recorder);
          request.cancel();
          request.free();
          assertThat(recorder.calls).containsExactly("cancel false");
          request.markComplete();
          assertThat(recorder.calls).containsExactly("cancel false", "free");
          assertThatThrownBy(request::markComplete).hasMessageContaining("already");
        });
  }

  @Test
  void waitForAnyPollsAGeneralizedRequestWhoseCodeCallsMpi() {
    alone(
        rank -> {
          PointToPoint world = rank.world().pointToPoint();
          GeneralizedRequest[] request = new GeneralizedRequest[1];
          Recorder polled =
              new Recorder() {
                @Override
                public boolean isPolled() {
                  return true;
                }

                @Override
                public void poll(boolean waiting) {
                  calls.add("poll");
                  if (calls.size() == 3) {
                    world.send(null, 0, BYTE, 0, 0, false);
                  } else if (calls.size() == 9) {
                    request[0].markComplete();
                  }
                }
              };
          request[0] = GeneralizedRequest.start(rank.requests(), polled);
          Operation[] both = {request[0].operation(), world.startReceive(null, 0, BYTE, 0, 0)};
          assertThat(rank.requests().firstComplete(both, true)).isEqualTo(1);
          request[0].complete(_ -> {});
          assertThat(polled.calls).hasSize(11).endsWith("poll", "query", "free");
          assertThat(rank.requests().hasPolled()).isFalse();
        });
  }

  private static void bufferedSend(PointToPoint comm, byte[] data, int tag) {
    var _ = comm.prepareSend(Memory.wrap(data), data.length, BYTE, 0, tag, SendMode.BUFFERED).get();
  }

  @Test
  void communicatorsBufferComesFirstAndAFlushAwaitsOnlyEarlierMessages() {
    new TestJob(2, TestJob.Layout.SHM)
        .run(
            rank -> {
              PointToPoint world = rank.world().pointToPoint();
              byte[] data = new byte[LONG_MESSAGE];
              int messages = 12; // The later copies are native.
              if (rank.world().rank() == 0) {
                for (int tag = 0; tag < messages; tag++) {
                  world.receive(null, 0, BYTE, 1, messages, ReceiveStatus::new);
                  world.receive(Memory.wrap(data), data.length, BYTE, 1, tag, ReceiveStatus::new);
                  assertThat(data[data.length - 1]).isEqualTo((byte) tag);
                }
                return;
              }
              BufferedSends own = world.bufferedSends();
              rank.bufferedSends().attach(BufferedSends.OVERHEAD, null);
              own.attach(BufferedSends.AUTOMATIC, "automatic");
              bufferedSend(world, data, 0);
              Operation first = own.startFlush();
              for (int tag = 1; tag < messages; tag++) {
                data[data.length - 1] = (byte) tag;
                bufferedSend(world, data, tag);
              }
              rank.bufferedSends().flush();
              assertThat(rank.requests().test(first)).isFalse();
              world.send(null, 0, BYTE, 0, messages, false);
              rank.requests().await(first);
              assertThat(rank.requests().test(own.startFlush())).isFalse();
              for (int tag = 1; tag < messages; tag++) {
                world.send(null, 0, BYTE, 0, messages, false);
              }
              assertThat(own.detach()).isEqualTo("automatic");
              assertThatThrownBy(() -> bufferedSend(world, data, 0))
                  .hasMessageContaining("only 128 of its 128 are free");
            });
  }

  @Test
  void sendReceiveReplaceSendsWhatTheBufferHeldAtItsStart() {
    new TestJob(2, TestJob.Layout.TCP)
        .run(
            rank -> {
              int other = 1 - rank.world().rank();
              int[] data = new int[2 * LONG_MESSAGE];
              Arrays.fill(data, rank.world().rank());
              Operation both =
                  rank.world()
                      .pointToPoint()
                      .startSendReceiveReplace(
                          Memory.wrap(data),
                          data.length,
                          INT,
                          other,
                          4,
                          other,
                          PointToPoint.ANY_TAG);
              assertThat(rank.requests().await(both, ReceiveStatus::new))
                  .isEqualTo(new ReceiveStatus(other, 4, 4L * data.length));
              assertThat(Arrays.stream(data).allMatch(value -> value == other)).isTrue();
            });
  }

  private static String report(Rank rank, Operation operation) {
    WaitDescription description = new WaitDescription();
    rank.engine().run(_ -> operation.describe(description));
    return description.toReport(new CallSite("MPI_Wait", ""), Duration.ZERO).text();
  }

  @Test
  void reportSaysWhatKindOfOperationAWaitIsFor() {
    new TestJob(2, TestJob.Layout.SHM)
        .run(
            rank -> {
              if (rank.world().rank() == 1) {
                return;
              }
              PointToPoint world = rank.world().pointToPoint();
              RequestState send =
                  RequestState.persistent(
                      rank.requests(), world.preparePartitionedSend(null, 3, 0, BYTE, 1, 7));
              send.start();
              PartitionedSend.of(send).markReady(0, 1);
              assertThat(report(rank, send.operation()))
                  .endsWith(
                      "in MPI_Wait (partitioned send whose partition 2 is not ready) to send to rank 1 with tag 7");
              assertThat(
                      report(rank, world.preparePartitionedReceive(null, 3, 0, BYTE, 1, 8).get()))
                  .endsWith(
                      "(partitioned receive that no send matches) to receive from rank 1 with tag 8");
              Operation barrier = rank.world().collectives(CollectiveMode.PERSISTENT).barrier();
              assertThat(report(rank, PersistentCollective.of(barrier).get()))
                  .endsWith("(persistent barrier) to receive from rank 1");
              assertThat(
                      report(
                          rank,
                          GeneralizedRequest.start(rank.requests(), new Recorder()).operation()))
                  .isEqualTo(
                      "is busy in MPI_Wait (generalized request that is not marked complete)");
            });
  }

  @Test
  void checkComparesTheDatatypesOfAPartitionedMessage() {
    new TestJob(1, TestJob.Layout.SHM)
        .set("MUSTER_CHECK", "1")
        .run(
            rank -> {
              PointToPoint world = rank.world().pointToPoint();
              RequestState send =
                  RequestState.persistent(
                      rank.requests(),
                      world.preparePartitionedSend(Memory.wrap(new int[4]), 2, 2, INT, 0, 0));
              Operation receive =
                  world
                      .preparePartitionedReceive(Memory.wrap(new float[4]), 4, 1, FLOAT, 0, 0)
                      .get();
              send.start();
              PartitionedSend.of(send).markReady(0, 1);
              assertThatThrownBy(() -> rank.requests().await(receive))
                  .hasMessageContainingAll("the datatypes do not match", "of 4 INT", "of 4 FLOAT");
            });
  }

  @Test
  void checkTellsAPersistentCollectiveFromANonblockingOne() {
    TestJob job = new TestJob(2, TestJob.Layout.SHM).set("MUSTER_CHECK", "1");
    assertThatThrownBy(
            () ->
                job.run(
                    rank -> {
                      boolean first = rank.world().rank() == 0;
                      rank.world()
                          .collectives(
                              first ? CollectiveMode.PERSISTENT : CollectiveMode.NONBLOCKING)
                          .barrier();
                    }))
        .hasMessageContaining("must call the same collectives");
  }
}

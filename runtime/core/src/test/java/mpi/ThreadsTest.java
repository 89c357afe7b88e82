package mpi;

import static mpi.MPI.COMM_SELF;
import static mpi.MPI.COMM_WORLD;
import static mpi.MPI.INT;
import static mpi.MPI.SUM;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatCode;
import static org.junit.jupiter.api.Assertions.assertArrayEquals;

import dev.muster.junit.Ranks;
import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.lang.foreign.ValueLayout;
import java.util.Arrays;
import java.util.List;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.FutureTask;
import java.util.function.IntConsumer;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

@Ranks(value = 3, hosts = 2, threads = true, check = false)
class ThreadsTest extends RingOfThreeRanks {

  private static void inThreads(boolean virtual, int count, IntConsumer body) throws Exception {
    Thread.Builder kind = virtual ? Thread.ofVirtual() : Thread.ofPlatform().daemon();
    ExecutorService threads = Executors.newThreadPerTaskExecutor(kind.factory());
    for (Future<?> thread :
        IntStream.range(0, count).mapToObj(i -> threads.submit(() -> body.accept(i))).toList()) {
      thread.get();
    }
  }

  @ParameterizedTest
  @ValueSource(booleans = {false, true})
  void eachThreadsMessagesArriveWholeAndInOrder(boolean virtual) throws Exception {
    assertThat(MPI.queryThread()).isEqualTo(MPI.THREAD_MULTIPLE);
    inThreads(
        virtual,
        6,
        tag -> {
          for (int round = 0; round < 100; round++) {
            int[] out = new int[round % 25 == 0 ? 100_000 : 3];
            int[] in = new int[out.length];
            Arrays.fill(out, 1000 * tag + round);
            COMM_WORLD.sendRecv(out, next, in, previous, tag);
            assertArrayEquals(out, in);
          }
        });
  }

  /** If a waiting thread kept its carrier, the thread that sends would never run. */
  @Test
  void thousandsOfVirtualThreadsWaitAtOnce() throws Exception {
    int receivers = 2000;
    CountDownLatch begun = new CountDownLatch(receivers);
    inThreads(
        true,
        receivers + 1,
        tag -> {
          if (tag < receivers) {
            int[] in = new int[1];
            begun.countDown();
            COMM_WORLD.recv(in, previous, tag);
            assertThat(in[0]).isEqualTo(-tag);
            return;
          }
          assertThatCode(begun::await).doesNotThrowAnyException();
          COMM_WORLD.barrier();
          IntStream.range(0, receivers).forEach(to -> COMM_WORLD.send(new int[] {-to}, next, to));
        });
  }

  @Test
  void threadsMakeCommunicatorsAndReduceAtTheSameTime() throws Exception {
    List<Intracomm> own = Stream.generate(COMM_WORLD::dup).limit(4).toList();
    inThreads(
        false,
        own.size(),
        thread -> {
          for (int round = 0; round < 30; round++) {
            Intracomm comm = round % 2 == 0 ? own.get(thread).dup() : own.get(thread).split(0, -me);
            assertThat(comm.allReduce(100 * thread + round, SUM))
                .isEqualTo(300 * thread + 3 * round);
          }
        });
  }

  @Test
  void matchedProbesGiveEachMessageToOneThread() throws Exception {
    Set<Integer> lengths = ConcurrentHashMap.newKeySet();
    inThreads(
        false,
        4,
        thread -> {
          for (int i = 0; i < 50; i++) {
            COMM_WORLD.send(new int[4 * i + thread], next, 0);
            Message message = new Message();
            int length = message.mProbe(previous, 0, COMM_WORLD).getCount(INT);
            assertThat(message.mRecv(new int[length], length, INT).getCount(INT)).isEqualTo(length);
            lengths.add(length);
          }
        });
    assertThat(lengths).hasSize(200);
  }

  @Test
  void sleepingThreadIsWokenByAnotherOfItsRank() throws Exception {
    try (Arena arena = Arena.ofConfined()) {
      MemorySegment in = arena.allocate(1);
      Thread receiver = Thread.currentThread();
      Thread sender =
          Thread.ofPlatform()
              .start(
                  () -> {
                    while (receiver.getState() != Thread.State.WAITING) {
                      Thread.onSpinWait();
                    }
                    COMM_SELF.send(new byte[] {9}, 0, 0);
                  });
      COMM_SELF.recv(in, 0, 0);
      assertThat(in.get(ValueLayout.JAVA_BYTE, 0)).isEqualTo((byte) 9);
      sender.join();
    }
  }

  @Test
  void oneThreadCancelsWhatAnotherWaitsFor() throws Exception {
    Request request = COMM_WORLD.iRecv(new int[1], MPI.ANY_SOURCE, 77);
    FutureTask<Status> wait = new FutureTask<>(request::waitStatus);
    Thread waiter = Thread.ofPlatform().daemon().start(wait);
    while (Arrays.stream(waiter.getStackTrace())
        .noneMatch(frame -> frame.getMethodName().equals("awaitUninterruptibly"))) {
      assertThat(wait).isNotDone();
      Thread.sleep(1);
    }
    Refusal.refused(MPI.ERR_REQUEST, "another thread is waiting", request::waitFor);
    Refusal.refused(MPI.ERR_REQUEST, "another thread is waiting", request::free);
    request.cancel();
    assertThat(wait.get().isCancelled()).isTrue();
    assertThat(request.isNull()).isTrue();
  }
}

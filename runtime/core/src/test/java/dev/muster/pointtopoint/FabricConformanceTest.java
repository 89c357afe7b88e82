package dev.muster.pointtopoint;

import static dev.muster.datatype.Primitive.BYTE;
import static dev.muster.datatype.Primitive.INT;
import static dev.muster.pointtopoint.PointToPoint.ANY_SOURCE;
import static dev.muster.pointtopoint.PointToPoint.ANY_TAG;
import static dev.muster.testing.Storage.contents;
import static dev.muster.testing.Storage.noise;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatExceptionOfType;
import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;

import com.sun.management.ThreadMXBean;
import dev.muster.diagnosis.CallException;
import dev.muster.diagnosis.ErrorClass;
import dev.muster.engine.operation.Operation;
import dev.muster.engine.operation.StatusFactory;
import dev.muster.memory.Memory;
import dev.muster.rma.LocalBuffer;
import dev.muster.rma.TargetBuffer;
import dev.muster.rma.Window;
import dev.muster.settings.FabricKind;
import dev.muster.testing.ReceiveStatus;
import dev.muster.testing.SoftRoce;
import dev.muster.testing.Storage;
import dev.muster.testing.TestJob;
import java.lang.management.ManagementFactory;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.Future;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedClass;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.MethodSource;

/** What every fabric must do. A new {@link FabricKind} is run through it by being declared. */
@ParameterizedClass
@MethodSource("fabrics")
class FabricConformanceTest {
  /** These lie around every size at which a fabric or the engine changes its protocol. */
  private static final int[] SIZES = {
    0, 1, 8, 103, 104, 105, 4095, 4096, 4097, 16383, 16384, 16385, 32768, 32769, 65535, 65536,
    65537, 131072, 131073, 262144, 262145, 1_000_003
  };

  private final FabricKind fabric;

  FabricConformanceTest(FabricKind fabric) {
    this.fabric = fabric;
  }

  /** Verbs needs the devices of the RDMA test bed, in which the others are not run again. */
  static Stream<FabricKind> fabrics() {
    return Arrays.stream(FabricKind.values())
        .filter(kind -> (kind == FabricKind.VERBS) == SoftRoce.isHere());
  }

  private TestJob job(int size) {
    TestJob job = new TestJob(size, TestJob.Layout.SHM).set("MUSTER_FABRICS", fabric.toString());
    return fabric == FabricKind.VERBS ? SoftRoce.spread(job, size) : job;
  }

  @Test
  void ranksUseTheFabricThatWasAskedFor() {
    job(2).run(rank -> assertThat(rank.fabricTo(1 - rank.world().rank())).isEqualTo(fabric));
  }

  @ParameterizedTest
  @EnumSource(Storage.class)
  void messagesFromNothingTo64MiBArriveIntactAndLeaveTheRestOfTheBufferAlone(Storage storage) {
    int[] sizes = Arrays.copyOf(SIZES, SIZES.length + 1);
    sizes[SIZES.length] = 64 << 20;
    job(2)
        .run(
            rank -> {
              PointToPoint world = rank.world().pointToPoint();
              for (int size : sizes) {
                byte[] message = noise(size, size);
                if (rank.world().rank() == 0) {
                  world.send(storage.holding(message), size, BYTE, 1, 7, false);
                } else {
                  byte[] expected = new byte[size + 9];
                  Arrays.fill(expected, (byte) 0x55);
                  Memory buffer = storage.holding(expected);
                  System.arraycopy(message, 0, expected, 0, size);
                  assertThat(world.receive(buffer, size + 9, BYTE, 0, 7, ReceiveStatus::new))
                      .isEqualTo(new ReceiveStatus(0, 7, size));
                  assertEquals(-1, Arrays.mismatch(expected, contents(buffer)), "size " + size);
                }
              }
            });
  }

  @ParameterizedTest
  @EnumSource(Storage.class)
  void laterMessageNeverOvertakesAnEarlierOneWhileAllSendToAll(Storage storage) {
    int ranks = 4;
    job(ranks)
        .run(
            rank -> {
              PointToPoint world = rank.world().pointToPoint();
              int me = rank.world().rank();
              List<Operation> sends = new ArrayList<>();
              for (int i = SIZES.length - 1; i >= 0; i--) {
                Memory message = storage.holding(noise(SIZES[i], me));
                for (int peer = 0; peer < ranks; peer++) {
                  sends.add(world.startSend(message, SIZES[i], BYTE, peer, i, false));
                }
              }
              int[] received = new int[ranks];
              Memory buffer = storage.empty(SIZES[SIZES.length - 1]);
              for (int n = 0; n < ranks * SIZES.length; n++) {
                ReceiveStatus status =
                    world.receive(
                        buffer, buffer.size(), BYTE, ANY_SOURCE, ANY_TAG, ReceiveStatus::new);
                int i = SIZES.length - ++received[status.source()];
                assertThat(status).isEqualTo(new ReceiveStatus(status.source(), i, SIZES[i]));
                assertArrayEquals(
                    noise(SIZES[i], status.source()), Arrays.copyOf(contents(buffer), SIZES[i]));
              }
              sends.forEach(rank.requests()::await);
            });
  }

  @ParameterizedTest
  @EnumSource(Storage.class)
  void truncatedMessageFillsOnlyTheCountAndTheNextOneIsWhole(Storage storage) {
    job(2)
        .run(
            rank -> {
              PointToPoint world = rank.world().pointToPoint();
              for (int size : new int[] {2, 5000, 30_000, 60_000, 2_000_000}) {
                for (boolean postedFirst : new boolean[] {true, false}) {
                  byte[] message = noise(size, size);
                  if (rank.world().rank() == 0) {
                    rank.world().collectives().barrier();
                    world.send(storage.holding(message), size, BYTE, 1, 0, false);
                    world.send(storage.holding(message), size, BYTE, 1, 1, false);
                    continue;
                  }
                  Memory buffer = storage.empty(size);
                  Operation early =
                      postedFirst ? world.startReceive(buffer, size / 2, BYTE, 0, 0) : null;
                  rank.world().collectives().barrier();
                  if (!postedFirst) {
                    assertThat(world.probe(0, 0, ReceiveStatus::new))
                        .isEqualTo(new ReceiveStatus(0, 0, size));
                  }
                  Operation receive =
                      postedFirst ? early : world.startReceive(buffer, size / 2, BYTE, 0, 0);
                  assertThatExceptionOfType(CallException.class)
                      .isThrownBy(() -> rank.requests().await(receive))
                      .withMessageContaining("has " + size + " bytes")
                      .extracting(CallException::errorClass)
                      .isEqualTo(ErrorClass.TRUNCATE);
                  assertArrayEquals(
                      Arrays.copyOf(Arrays.copyOf(message, size / 2), size), contents(buffer));
                  world.receive(buffer, size, BYTE, 0, 1, ReceiveStatus::new);
                  assertArrayEquals(message, contents(buffer));
                }
              }
            });
  }

  @Test
  void blockingSendToSelfNeedsNoPostedReceive() {
    job(2)
        .run(
            rank -> {
              PointToPoint world = rank.world().pointToPoint();
              int me = rank.world().rank();
              for (int size : new int[] {0, 8, 5_000_000}) {
                byte[] buffer = new byte[size];
                world.send(Memory.wrap(noise(size, me)), size, BYTE, me, 3, false);
                assertThat(
                        world.receive(Memory.wrap(buffer), size, BYTE, me, 3, ReceiveStatus::new))
                    .isEqualTo(new ReceiveStatus(me, 3, size));
                assertArrayEquals(noise(size, me), buffer);
              }
            });
  }

  @Test
  void floodOfUnexpectedMessagesCanBeReceivedBackwards() {
    int messages = fabric == FabricKind.VERBS ? 5_000 : 50_000; // its test bed is emulated
    job(3)
        .run(
            rank -> {
              PointToPoint world = rank.world().pointToPoint();
              int me = rank.world().rank();
              int[] value = new int[1];
              Memory buffer = Memory.wrap(value);
              for (int tag = 0; me != 0 && tag < messages; tag++) {
                value[0] = me * messages + tag;
                world.send(buffer, 1, INT, 0, tag, false);
              }
              rank.world().collectives().barrier();
              for (int tag = messages - 1; me == 0 && tag >= 0; tag--) {
                world.receive(buffer, 1, INT, 1, tag, ReceiveStatus::new);
                assertEquals(messages + tag, value[0]);
                world.receive(buffer, 1, INT, ANY_SOURCE, tag, ReceiveStatus::new);
                assertEquals(2 * messages + tag, value[0]);
              }
            });
  }

  @Test
  void floodPastTheCreditWaitsAtTheSenderAndKeepsItsOrder() {
    int messages = 2000;
    int size = 1024;
    int credit = 128 << 10;
    job(2)
        .unexpectedBytes(credit)
        .run(
            rank -> {
              PointToPoint world = rank.world().pointToPoint();
              if (rank.world().rank() == 0) {
                List<Operation> sends = new ArrayList<>();
                for (int i = 0; i < messages; i++) {
                  sends.add(world.startSend(Memory.wrap(noise(size, i)), size, BYTE, 1, 0, false));
                }
                world.send(null, 0, BYTE, 1, 1, true);
                long stored = sends.stream().filter(Operation::isMet).count() * size;
                assertThat(stored).isBetween(credit / 2L, (long) credit);
                world.send(null, 0, BYTE, 1, 2, false);
                sends.forEach(rank.requests()::await);
              } else {
                world.receive(null, 0, BYTE, 0, 1, ReceiveStatus::new);
                world.receive(null, 0, BYTE, 0, 2, ReceiveStatus::new);
                byte[] buffer = new byte[size];
                for (int i = 0; i < messages; i++) {
                  world.receive(Memory.wrap(buffer), size, BYTE, 0, 0, ReceiveStatus::new);
                  assertArrayEquals(noise(size, i), buffer);
                }
              }
            });
  }

  @Test
  void creditComesBackSoThatShortSendsStayEager() {
    job(2)
        .unexpectedBytes(64 << 10)
        .run(
            rank -> {
              PointToPoint world = rank.world().pointToPoint();
              int other = 1 - rank.world().rank();
              Memory buffer = Storage.HEAP.empty(1024);
              for (int i = 0; i < 1000; i++) {
                world.send(buffer, 1024, BYTE, other, 0, false); // a deadlock, by rendezvous
                assertEquals(
                    1024, world.receive(buffer, 1024, BYTE, other, 0, ReceiveStatus::new).bytes());
              }
            });
  }

  @Test
  void synchronousSendCompletesOnlyOnceItIsMatched() {
    job(2)
        .run(
            rank -> {
              PointToPoint world = rank.world().pointToPoint();
              if (rank.world().rank() == 0) {
                Operation send = world.startSend(null, 0, BYTE, 1, 0, true);
                world.receive(null, 0, BYTE, 1, 1, ReceiveStatus::new);
                assertThat(rank.requests().test(send)).isFalse();
                world.send(null, 0, BYTE, 1, 2, false);
                rank.requests().await(send);
              } else {
                world.probe(0, 0, ReceiveStatus::new);
                world.send(null, 0, BYTE, 0, 1, false);
                world.receive(null, 0, BYTE, 0, 2, ReceiveStatus::new);
                world.receive(null, 0, BYTE, 0, 0, ReceiveStatus::new);
              }
            });
  }

  @Test
  void firstSendReachesAPeerThatIsOutsideMpi() {
    CountDownLatch sent = new CountDownLatch(1);
    job(2)
        .run(
            rank -> {
              PointToPoint world = rank.world().pointToPoint();
              int[] value = {rank.world().rank() + 41};
              if (rank.world().rank() == 1) {
                world.send(Memory.wrap(value), 1, INT, 0, 0, false);
                sent.countDown();
              } else {
                sent.await();
                world.receive(Memory.wrap(value), 1, INT, 1, 0, ReceiveStatus::new);
                assertThat(value).containsExactly(42);
              }
            });
  }

  @Test
  void senderThatSleepsForWantOfRoomIsWokenEvenIfInterrupted() {
    int messages = 1200;
    int size = 30_000;
    CompletableFuture<Thread> sender = new CompletableFuture<>();
    job(2)
        .run(
            rank -> {
              PointToPoint world = rank.world().pointToPoint();
              rank.world().collectives().barrier();
              Memory buffer = Storage.DIRECT.empty(size);
              if (rank.world().rank() == 0) {
                sender.complete(Thread.currentThread());
                Thread.currentThread().interrupt();
                for (int i = 0; i < messages; i++) {
                  world.send(buffer, size, BYTE, 1, i, false);
                }
                assertThat(Thread.interrupted()).isTrue();
              } else {
                while (Arrays.stream(sender.get().getStackTrace())
                    .noneMatch(frame -> frame.getMethodName().equals("sleep"))) {
                  Thread.onSpinWait();
                }
                for (int i = 0; i < messages; i++) {
                  assertEquals(
                      i, world.receive(buffer, size, BYTE, 0, ANY_TAG, ReceiveStatus::new).tag());
                }
              }
            });
  }

  @Test
  void abandonedSendStillArrives() {
    int size = 1 << 20;
    job(2)
        .run(
            rank -> {
              PointToPoint world = rank.world().pointToPoint();
              if (rank.world().rank() == 0) {
                Memory message = Memory.wrap(noise(size, 1));
                rank.requests().abandon(world.startSend(message, size, BYTE, 1, 0, false));
              } else {
                byte[] buffer = new byte[size];
                world.receive(Memory.wrap(buffer), size, BYTE, 0, 0, ReceiveStatus::new);
                assertArrayEquals(noise(size, 1), buffer);
              }
            });
  }

  @Test
  void threadsShareTheFabricAndAnOfferCanBeWithdrawn() {
    int size = 300_000;
    job(2)
        .set("MUSTER_CHECK", "1")
        .run(
            rank -> {
              rank.engine().enableThreads(() -> true);
              PointToPoint world = rank.world().pointToPoint();
              int other = 1 - rank.world().rank();
              Operation withdrawn = world.startSend(null, 0, BYTE, other, 0, true);
              rank.requests().cancel(() -> withdrawn);
              rank.requests().awaitCompletion(withdrawn);
              assertThat(withdrawn.isCancelled()).isTrue();
              rank.world().collectives().barrier();
              List<Future<?>> threads = new ArrayList<>();
              for (int tag : new int[] {0, 1, 2}) {
                threads.add(
                    CompletableFuture.runAsync(
                        () -> {
                          Memory out = Storage.DIRECT.holding(noise(size, tag));
                          byte[] in = new byte[size];
                          world.sendReceive(
                              out,
                              size,
                              BYTE,
                              other,
                              tag,
                              Memory.wrap(in),
                              size,
                              BYTE,
                              other,
                              tag,
                              ReceiveStatus::new);
                          assertArrayEquals(noise(size, tag), in);
                        },
                        Thread::startVirtualThread));
              }
              for (Future<?> thread : threads) {
                thread.get();
              }
            });
  }

  @ParameterizedTest
  @EnumSource(Storage.class)
  void windowIsWrittenAndReadWhileItsOwnerIsAwayFromMpi(Storage storage) {
    int most = SIZES[SIZES.length - 1];
    CompletableFuture<Void> accessed = new CompletableFuture<>();
    job(2)
        .run(
            rank -> {
              Window window =
                  Window.create(
                      rank.engine(),
                      rank.world(),
                      () -> Window.Part.of(storage.empty(most), most, 1));
              if (rank.world().rank() == 0) {
                window.synchronization().lock(1, true, false);
                for (int size : SIZES) {
                  TargetBuffer target = new TargetBuffer(1, most - size, size, BYTE);
                  Memory back = storage.empty(size);
                  window
                      .communication()
                      .put(new LocalBuffer(storage.holding(noise(size, size)), size, BYTE), target);
                  window.synchronization().flush(1, false);
                  rank.requests()
                      .await(window.communication().get(new LocalBuffer(back, size, BYTE), target));
                  assertArrayEquals(noise(size, size), contents(back), "size " + size);
                }
                window.synchronization().unlock(1);
                accessed.complete(null);
              }
              accessed.orTimeout(2, TimeUnit.MINUTES).join();
              window.free();
            });
  }

  /** Of many batches, one at least is free of class loading, compiling and sleeping. */
  @ParameterizedTest
  @EnumSource(Storage.class)
  void smallSendAndReceiveAllocateNothing(Storage storage) {
    ThreadMXBean threads = (ThreadMXBean) ManagementFactory.getThreadMXBean();
    StatusFactory<String> noStatus = (_, _, _) -> "";
    job(2)
        .spinning()
        .run(
            rank -> {
              PointToPoint world = rank.world().pointToPoint();
              int other = 1 - rank.world().rank();
              Memory buffer = storage.empty(256);
              long least = Long.MAX_VALUE;
              for (int batch = 0; batch < 100; batch++) {
                long before = threads.getCurrentThreadAllocatedBytes();
                for (int i = 0; i < 20; i++) {
                  world.send(buffer, i % 2 == 0 ? 8 : 256, BYTE, other, i, false);
                  world.receive(buffer, 256, BYTE, other, i, noStatus);
                }
                least = Math.min(least, threads.getCurrentThreadAllocatedBytes() - before);
              }
              assertThat(least).isZero();
            });
  }
}

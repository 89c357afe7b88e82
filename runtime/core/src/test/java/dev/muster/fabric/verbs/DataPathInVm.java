package dev.muster.fabric.verbs;

import static dev.muster.datatype.Primitive.BYTE;
import static dev.muster.pointtopoint.PointToPoint.ANY_TAG;
import static dev.muster.testing.SoftRoce.loopbackBytes;
import static dev.muster.testing.SoftRoce.packetsReceived;
import static dev.muster.testing.SoftRoce.pair;
import static dev.muster.testing.SoftRoce.pinnedKib;
import static org.assertj.core.api.Assertions.assertThat;

import com.sun.management.ThreadMXBean;
import dev.muster.engine.operation.StatusFactory;
import dev.muster.fabric.verbs.connect.FabricEvents;
import dev.muster.fabric.verbs.connect.VerbsConnector;
import dev.muster.fabric.verbs.device.PinBudget;
import dev.muster.fabric.verbs.device.QueuePair;
import dev.muster.fabric.verbs.device.QueuePairInfo;
import dev.muster.fabric.verbs.device.RdmaDevice;
import dev.muster.fabric.verbs.failure.FallbackPolicy;
import dev.muster.fabric.verbs.ibv.VerbsAbi;
import dev.muster.memory.Memory;
import dev.muster.pointtopoint.PointToPoint;
import dev.muster.settings.FabricKind;
import dev.muster.settings.Settings;
import dev.muster.testing.ReceiveStatus;
import dev.muster.testing.SoftRoce;
import dev.muster.testing.Storage;
import dev.muster.testing.TestJob;
import java.io.IOException;
import java.lang.management.ManagementFactory;
import java.nio.ByteBuffer;
import java.util.Map;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.atomic.AtomicLong;
import org.junit.jupiter.api.MethodOrderer;
import org.junit.jupiter.api.Order;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestMethodOrder;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/**
 * Which way the bytes go, by the kernel's own counts. {@link SoftRoceIT} runs this in its virtual
 * machine, after the conformance suite.
 */
@TestMethodOrder(MethodOrderer.OrderAnnotation.class)
class DataPathInVm {
  private static final int MTU = 4096;

  @Test
  @Order(1)
  void conformanceSuiteWentBetweenTheTwoDevicesAndNotOverTcp() throws IOException {
    long itsLongestMessages = 2L * (64 << 20);
    assertThat(packetsReceived("rxe1")).isGreaterThan(itsLongestMessages / MTU);
    // The rest of this device's packets are mostly acknowledgements, whose number depends on
    // timing.
    long itsFloodOfMessages = 5_000;
    assertThat(packetsReceived("rxe0")).isGreaterThan(itsFloodOfMessages);
    assertThat(loopbackBytes()).isLessThan(1 << 20);
  }

  @Test
  @Order(2)
  void finishedRanksHaveLeftNothingPinned() throws IOException {
    assertThat(pinnedKib()).isZero();
  }

  @Test
  void rankPinsNoMoreForFivePeersThanForOne() {
    assertThat(pinnedByEachOf(6)).isEqualTo(pinnedByEachOf(2)).isPositive();
  }

  private static long pinnedByEachOf(int size) {
    AtomicLong pinned = new AtomicLong();
    SoftRoce.spread(new TestJob(size, TestJob.Layout.TCP), size)
        .set("MUSTER_FABRICS", "verbs")
        .run(
            rank -> {
              PointToPoint world = rank.world().pointToPoint();
              for (int peer = 0; peer < size; peer++) {
                world.send(null, 0, BYTE, peer, 0, false);
              }
              for (int peer = 0; peer < size; peer++) {
                world.receive(null, 0, BYTE, peer, 0, ReceiveStatus::new);
              }
              if (rank.world().rank() == 0) {
                pinned.set(pinnedKib());
              }
            });
    return pinned.get() / size;
  }

  /** An adapter that is not told to try for ever gives up after 7 refusals at most. */
  @Test
  void receiverThatComputesWithItsQueueFullIsWaitedForAndNotLost() throws IOException {
    int messages = PinBudget.under(PinBudget.MAX_USEFUL_LIMIT).receiveSlots() + 100;
    long before = SoftRoce.counter("rxe0", "rcvd_rnr_err");
    CountDownLatch busy = new CountDownLatch(1);
    TestJob job = pair("verbs");
    job.run(
        rank -> {
          PointToPoint world = rank.world().pointToPoint();
          int me = rank.world().rank();
          if (me == 1) {
            rank.engine().enter(); // or its background thread would empty the queue
            busy.countDown();
            while (SoftRoce.counter("rxe0", "rcvd_rnr_err") < before + 50) {
              Thread.onSpinWait();
            }
            rank.engine().leave();
          }
          busy.await();
          for (int tag = 0; tag < messages; tag++) {
            if (me == 0) {
              world.send(null, 0, BYTE, 1, tag, false);
            } else {
              assertThat(world.receive(null, 0, BYTE, 0, ANY_TAG, ReceiveStatus::new).tag())
                  .isEqualTo(tag);
            }
          }
        });
    assertThat(job.reports).isEmpty();
  }

  @Test
  void automaticModeUsesShmWithinAHostAndVerbsBetweenHosts() {
    TestJob job = SoftRoce.spread(new TestJob(3, TestJob.Layout.MIXED), 3);
    job.run(
        rank -> {
          rank.world().collectives().barrier();
          int me = rank.world().rank();
          int next = (me + 1) % 3;
          assertThat(rank.fabricTo(next)).isEqualTo(me == 0 ? FabricKind.SHM : FabricKind.VERBS);
        });
    assertThat(job.reports).isEmpty();
    assertThat(FabricAssertions.fabricsReported(job, 2)).containsExactly("verbs");
  }

  @Test
  void lowerMtuOfTheTwoEndsCutsThePackets() throws IOException {
    int size = 256 << 10;
    long before = packetsReceived("rxe1");
    pair("verbs")
        .set(0, "MUSTER_VERBS_MTU", "512")
        .run(rank -> FabricAssertions.exchange(rank, Storage.HEAP, size, 0));
    assertThat(packetsReceived("rxe1") - before).isGreaterThan(size / 512);
  }

  @Test
  void trafficClassReachesTheKernelAndInfiniBandIsAddressedByLidAndServiceLevel() {
    Settings settings =
        Settings.from(
            Map.of("MUSTER_VERBS_TRAFFIC_CLASS", "106", "MUSTER_VERBS_SERVICE_LEVEL", "3"));
    try (RdmaDevice device = VerbsHost.open(settings, "", 1);
        VerbsConnector connector =
            new VerbsConnector(
                0, "", device, settings, new FabricEvents(null), new FallbackPolicy(true, null))) {
      QueuePair pair = device.createQueuePair();
      QueuePairInfo info = connector.describe(pair);
      assertThat(pair.connect(info, info, settings)).isNull();
      long attributes = device.allocate(VerbsAbi.STRUCT_BYTES);
      device.ibv.ibv_query_qp(
          pair.address(), attributes, VerbsAbi.IBV_QP_AV, device.allocate(VerbsAbi.STRUCT_BYTES));

      assertThat(VerbsAbi.ATTR_TRAFFIC_CLASS.get(attributes)).isEqualTo(106);

      // Soft-RoCE keeps neither a LID nor a service level, so we look at what it would be told.
      long local = device.allocate(VerbsAbi.STRUCT_BYTES);
      pair.describePath(local, infiniBand(7, 0xfe80), infiniBand(0xbfff, 0xfe80), settings);
      assertThat(VerbsAbi.ATTR_DLID.get(local)).isEqualTo(0xbfff);
      assertThat(VerbsAbi.ATTR_SL.get(local)).isEqualTo(3);
      assertThat(VerbsAbi.ATTR_IS_GLOBAL.get(local)).isZero();
      long routed = device.allocate(VerbsAbi.STRUCT_BYTES);
      pair.describePath(routed, infiniBand(7, 0xfe80), infiniBand(9, 0xfec0), settings);
      assertThat(VerbsAbi.ATTR_IS_GLOBAL.get(routed)).isOne();
    }
  }

  private static QueuePairInfo infiniBand(int lid, long subnet) {
    QueuePairInfo info =
        new QueuePairInfo(true, false, lid, subnet << 48, lid, 5, 4, 1, 0, 0, 0, (byte) 1, "");
    return QueuePairInfo.decode(ByteBuffer.wrap(info.encode()));
  }

  /** The conformance suite has the short ones. One round at least is free of sleeping. */
  @ParameterizedTest
  @EnumSource(Storage.class)
  void longSendAndReceiveAllocateNothing(Storage storage) {
    ThreadMXBean threads = (ThreadMXBean) ManagementFactory.getThreadMXBean();
    StatusFactory<String> noStatus = (_, _, _) -> "";
    int size = 256 << 10;
    pair("verbs")
        .spinning()
        .run(
            rank -> {
              PointToPoint world = rank.world().pointToPoint();
              Memory buffer = storage.empty(size);
              long least = Long.MAX_VALUE;
              for (int round = 0; round < 60; round++) {
                long before = threads.getCurrentThreadAllocatedBytes();
                if (rank.world().rank() == 0) {
                  world.send(buffer, size, BYTE, 1, 0, false);
                } else {
                  world.receive(buffer, size, BYTE, 0, 0, noStatus);
                }
                least = Math.min(least, threads.getCurrentThreadAllocatedBytes() - before);
              }
              assertThat(least).isZero();
            });
  }
}

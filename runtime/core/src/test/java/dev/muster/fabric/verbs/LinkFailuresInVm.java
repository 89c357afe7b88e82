package dev.muster.fabric.verbs;

import static dev.muster.datatype.Primitive.BYTE;
import static dev.muster.testing.SoftRoce.change;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatExceptionOfType;

import dev.muster.diagnosis.CallException;
import dev.muster.diagnosis.RankReport;
import dev.muster.pointtopoint.PointToPoint;
import dev.muster.rank.Rank;
import dev.muster.settings.FabricKind;
import dev.muster.testing.ReceiveStatus;
import dev.muster.testing.SoftRoce;
import dev.muster.testing.SoftRoce.Change;
import dev.muster.testing.Storage;
import dev.muster.testing.TestJob;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CyclicBarrier;
import java.util.concurrent.TimeUnit;
import org.junit.jupiter.api.Test;

/**
 * Networks that fail between two devices that work. {@link SoftRoceIT} runs this in its virtual
 * machine.
 */
class LinkFailuresInVm {
  private static final String ENDS = "rank 0 on host0 (rxe0:1, 192.0.2.1)";

  /**
   * Drops long packets, as a switch with a lower MTU than the hosts' does. It acts in one
   * direction, so only rank 0 notices.
   */
  private static final String DROP_LONG = "tc qdisc add dev veth1 root bfifo limit 4000";

  private static final String DROP_ALL =
      "for i in 0 1; do tc qdisc add dev veth$i root pfifo limit 0; done";

  /** Unlike with {@link #DROP_ALL}, the sender is not told, as on a real network. */
  private static final String LOSE_ALL =
      "for i in 0 1; do tc qdisc add dev veth$i root blackhole; done";

  private static final String MEND = "for i in 0 1; do tc qdisc delete dev veth$i root; done";

  /** A link is given up after about 4 s. */
  private static TestJob pair(String fabrics) {
    return SoftRoce.pair(fabrics)
        .set("MUSTER_CONNECT_TIMEOUT", "10")
        .set("MUSTER_HOST_TIMEOUT", "3");
  }

  @Test
  void pairWhoseLongPacketsAreDroppedFallsBackWithOneWarningWhoseRemedyWorks() {
    try (Change _ = change(DROP_LONG, "tc qdisc delete dev veth1 root")) {
      FabricAssertions.fallsBack(
          pair("auto"),
          1,
          "VerbsPeerUnreachable",
          ENDS,
          "rank 1 on host1",
          "MUSTER_VERBS_MTU=1024");
      FabricAssertions.uses(FabricKind.VERBS, pair("auto").set("MUSTER_VERBS_MTU", "1024"));
    }
  }

  @Test
  void endsThatBothFindNoPathWarnOnce() {
    try (Change _ = change(DROP_ALL, MEND)) {
      FabricAssertions.fallsBack(pair("auto"), 1, "VerbsPeerUnreachable", ENDS, "UDP port 4791");
    }
  }

  @Test
  void unreachablePeerFailsARequiredFabricEvenWhileThatPeerComputes() {
    TestJob job = pair("shm,verbs");
    try (Change _ = change(DROP_ALL, MEND)) {
      job.runLaunches(
          launch -> {
            Rank rank = Rank.start(launch, 0);
            if (rank.world().rank() == 0) {
              assertThatExceptionOfType(CallException.class)
                  .isThrownBy(() -> rank.world().pointToPoint().send(null, 0, BYTE, 1, 0, false));
            }
          });
    }
    FabricAssertions.reported(
        job, RankReport.Kind.FAILURE, "VerbsPeerUnreachable", ENDS, "got no answer");
  }

  @Test
  void pairWhoseLinkIsLostGoesOnOverTcpWithNoMessageLost() {
    TestJob job = pair("auto");
    CyclicBarrier cut = new CyclicBarrier(2, () -> SoftRoce.shell(DROP_ALL));
    try (Change _ = change("", MEND)) {
      job.run(
          rank -> {
            int other = 1 - rank.world().rank();
            FabricAssertions.exchange(rank, Storage.DIRECT, 1 << 20, 0);
            assertThat(rank.fabricTo(other)).isEqualTo(FabricKind.VERBS);
            cut.await();
            int tag = 1;
            for (int size : new int[] {20_000, 0, 1 << 20, 8}) {
              FabricAssertions.exchange(rank, Storage.DIRECT, size, tag++);
            }
            assertThat(rank.fabricTo(other)).isEqualTo(FabricKind.TCP);
          });
    }
    FabricAssertions.reported(
        job, RankReport.Kind.WARNING, "VerbsLinkLost", ENDS, "use tcp instead");
    assertThat(FabricAssertions.fabricsReported(job, 0)).containsExactly("verbs", "tcp");
  }

  @Test
  void requiredLinkOutlastsACutThatAnotherWouldFallBackFor() {
    TestJob job = pair("verbs").set("MUSTER_HOST_TIMEOUT", "20");
    CompletableFuture<Void> began = new CompletableFuture<>();
    CompletableFuture<Void> mended =
        began.thenRunAsync(
            () -> SoftRoce.shell(MEND), CompletableFuture.delayedExecutor(6, TimeUnit.SECONDS));
    CyclicBarrier cut =
        new CyclicBarrier(
            2,
            () -> {
              SoftRoce.shell(LOSE_ALL);
              began.complete(null);
            });
    try {
      job.run(
          rank -> {
            FabricAssertions.exchange(rank, Storage.DIRECT, 8, 0);
            cut.await();
            FabricAssertions.exchange(rank, Storage.DIRECT, 20_000, 1);
            assertThat(rank.fabricTo(1 - rank.world().rank())).isEqualTo(FabricKind.VERBS);
          });
    } finally {
      began.cancel(false);
      mended.exceptionally(_ -> null).join();
    }
    assertThat(job.reports).isEmpty();
  }

  @Test
  void lostLinkFailsARequiredFabricAndNamesThePortThatIsDown() {
    TestJob job = pair("verbs");
    CyclicBarrier cut = new CyclicBarrier(2, () -> SoftRoce.shell("ip link set veth1 down"));
    try (Change _ =
        change("", "ip link set veth1 up; ip route replace 192.0.2.1 dev veth1 table 11")) {
      job.runLaunches(
          launch -> {
            Rank rank = Rank.start(launch, 0);
            PointToPoint world = rank.world().pointToPoint();
            if (rank.world().rank() == 0) {
              world.send(null, 0, BYTE, 1, 0, false);
              cut.await();
              assertThatExceptionOfType(CallException.class).isThrownBy(rank::finish);
            } else {
              world.receive(null, 0, BYTE, 0, 0, ReceiveStatus::new);
              cut.await();
            }
          });
    }
    FabricAssertions.reported(
        job,
        RankReport.Kind.FAILURE,
        "VerbsLinkLost",
        ENDS,
        "retry counter exceeded",
        "rxe0:1 is DOWN");
  }
}

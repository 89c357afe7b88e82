package dev.muster.fabric.verbs;

import static dev.muster.datatype.Primitive.BYTE;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatExceptionOfType;
import static org.junit.jupiter.api.Assertions.assertArrayEquals;

import dev.muster.diagnosis.CallException;
import dev.muster.diagnosis.RankEvent;
import dev.muster.diagnosis.RankReport;
import dev.muster.engine.operation.Operation;
import dev.muster.memory.Memory;
import dev.muster.pointtopoint.PointToPoint;
import dev.muster.rank.Rank;
import dev.muster.settings.FabricKind;
import dev.muster.testing.ReceiveStatus;
import dev.muster.testing.Storage;
import dev.muster.testing.TestJob;
import java.util.List;

/** Assertions about which fabric a job of two ranks uses, and what it reports. */
final class FabricAssertions {
  private FabricAssertions() {}

  /** Each rank sends the other a message, and checks the one that it gets. */
  static void exchange(Rank rank, Storage storage, int size, int tag) {
    PointToPoint world = rank.world().pointToPoint();
    int other = 1 - rank.world().rank();
    Memory message = storage.holding(Storage.noise(size, tag + rank.world().rank()));
    Memory buffer = storage.empty(size);
    Operation send = world.startSend(message, size, BYTE, other, tag, false);
    assertThat(world.receive(buffer, size, BYTE, other, PointToPoint.ANY_TAG, ReceiveStatus::new))
        .isEqualTo(new ReceiveStatus(other, tag, size));
    rank.requests().await(send);
    assertArrayEquals(Storage.noise(size, tag + other), Storage.contents(buffer));
  }

  /** The ranks talk over this fabric, and say so. */
  static void uses(FabricKind fabric, TestJob job) {
    job.run(
        rank -> {
          exchange(rank, Storage.HEAP, 10_000, 0);
          assertThat(rank.fabricTo(1 - rank.world().rank())).isEqualTo(fabric);
        });
    assertThat(fabricsReported(job, 0)).containsExactly(fabric.toString());
    assertThat(fabricsReported(job, 1)).containsExactly(fabric.toString());
  }

  static List<String> fabricsReported(TestJob job, int rank) {
    return job.agents.get(rank).events.stream()
        .filter(RankEvent.Uses.class::isInstance)
        .map(event -> ((RankEvent.Uses) event).fabric())
        .toList();
  }

  /** The ranks talk over tcp, after this many of them have warned. */
  static void fallsBack(TestJob job, int warnings, String reason, String... text) {
    uses(FabricKind.TCP, job);
    assertThat(job.reports).hasSize(warnings);
    reported(job, RankReport.Kind.WARNING, reason, text);
  }

  static void failsInInit(TestJob job, String reason, String... text) {
    job.runLaunches(
        launch ->
            assertThatExceptionOfType(CallException.class).isThrownBy(() -> Rank.start(launch, 0)));
    reported(job, RankReport.Kind.FAILURE, reason, text);
  }

  static void reported(TestJob job, RankReport.Kind kind, String reason, String... text) {
    assertThat(job.reports)
        .isNotEmpty()
        .allSatisfy(
            report -> {
              assertThat(report.diagnosis().text()).contains(text);
              assertThat(report.diagnosis().reason()).isEqualTo(reason);
              assertThat(report.kind()).isEqualTo(kind);
            });
  }
}

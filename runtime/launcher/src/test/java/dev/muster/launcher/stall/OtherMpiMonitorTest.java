package dev.muster.launcher.stall;

import static org.assertj.core.api.Assertions.assertThat;

import dev.muster.launcher.os.Signal;
import dev.muster.launcher.protocol.ControlMessage;
import dev.muster.launcher.testing.JobFixture;
import java.util.Map;
import org.junit.jupiter.api.Test;

/** Ranks 0 and 1 are on host a, and ranks 2 and 3 on host b. */
class OtherMpiMonitorTest {
  private JobFixture fixture = started(Map.of(), true);

  private static JobFixture started(Map<String, String> environment, boolean otherMpi) {
    JobFixture started = new JobFixture("a:2,b:2", environment);
    started.start();
    if (otherMpi) {
      started.from(0, new ControlMessage.OtherMpiSeen());
    }
    for (int rank = 0; rank < 4; rank++) {
      started.from(rank / 2, new ControlMessage.BarrierEntered(rank));
    }
    started.said.clear();
    return started;
  }

  private void finalizeRanks(int... ranks) {
    for (int rank : ranks) {
      fixture.from(rank / 2, new ControlMessage.Finalized(rank));
    }
  }

  @Test
  void ranksThatNeverFinalizeAreNamedOnceAndTheJobGoesOn() {
    finalizeRanks(1, 2);
    fixture.from(1, new ControlMessage.Exited(2));
    fixture.pass(59_000);
    assertThat(fixture.said).isEmpty();

    fixture.pass(600_000);
    assertThat(fixture.said)
        .singleElement()
        .asString()
        .startsWith("stall: ranks 0,3 on a, b have not finalized, 60 s after")
        .contains("rank 1 on a has finalized.", "rank 2 on b has exited.");
    assertThat(fixture.reported).singleElement().asString().contains("\"Stalled\"", "ranks 0,3");
    assertThat(fixture.job.failure()).isEmpty();

    finalizeRanks(0, 3);
    fixture.pass(600_000);
    assertThat(fixture.reported).hasSize(2).endsWith("{\"kind\":\"Resumed\"}");
  }

  @Test
  void ranksThatWaitInTheLastBarrierAreNotBlamed() {
    for (int rank = 0; rank < 3; rank++) {
      fixture.from(rank / 2, new ControlMessage.BarrierEntered(rank));
    }
    fixture.pass(60_000);

    assertThat(fixture.said.getFirst())
        .startsWith("stall: rank 3 on b has not finalized")
        .contains("ranks 0-2 on a, b wait for the others");
  }

  @Test
  void stallOfAJobThatIsStoppedIsNotSaidToHaveEnded() {
    finalizeRanks(3);
    fixture.pass(60_000);
    fixture.job.signal(Signal.TERM);
    fixture.from(0, new ControlMessage.Exited(0));

    assertThat(fixture.said).singleElement().asString().startsWith("stall: ");
  }

  @Test
  void eachReportDoublesTheTimeBeforeTheNext() {
    finalizeRanks(3);
    fixture.pass(60_000);
    finalizeRanks(2);
    fixture.pass(119_000);
    assertThat(fixture.said).hasSize(2).endsWith("the stall has ended.");
    fixture.pass(1_000);
    assertThat(fixture.said.getLast()).contains("ranks 0-1 on a have not finalized, 120 s");
  }

  @Test
  void workBeforeAnyRankHasFinalizedOrAfterAllHaveIsNoStall() {
    fixture.pass(600_000);
    finalizeRanks(0, 1, 2, 3);
    fixture.from(1, new ControlMessage.Exited(3));
    fixture.pass(600_000);

    assertThat(fixture.said).isEmpty();
  }

  @Test
  void nothingIsReportedForMustersLibraryOrWithTheSettingAtZero() {
    for (boolean otherMpi : new boolean[] {false, true}) {
      fixture = started(otherMpi ? Map.of("MUSTER_STALL_REPORT", "0") : Map.of(), otherMpi);
      fixture.from(1, new ControlMessage.Exited(3));
      fixture.pass(600_000);

      assertThat(fixture.said).isEmpty();
    }
  }
}

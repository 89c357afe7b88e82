package dev.muster.launcher.stall;

import static org.assertj.core.api.Assertions.assertThat;

import dev.muster.diagnosis.AwaitedMessage;
import dev.muster.diagnosis.CallSite;
import dev.muster.diagnosis.RankEvent;
import dev.muster.diagnosis.RankEvent.Activity;
import dev.muster.launcher.os.Signal;
import dev.muster.launcher.protocol.ControlMessage;
import dev.muster.launcher.protocol.UnavailableReason;
import dev.muster.launcher.testing.JobFixture;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** Rank 0 waits for rank 1, which computes. */
class StallMonitorTest extends JobFixture {
  private static final String RESUMED = "{\"kind\":\"Resumed\"}";

  private String line = "A.java:1";

  @BeforeEach
  void startTheJob() {
    start();
  }

  private Activity waiting() {
    return new Activity(
        new CallSite("recv", line),
        60,
        Activity.NO_COLLECTIVE,
        List.of(new AwaitedMessage(false, 1, 7)));
  }

  /** Lets time pass, and answers every question. */
  private void passAndAnswer(long seconds) {
    for (long second = 0; second < seconds; second++) {
      pass(1000);
      if (toA.remove(new ControlMessage.QueryRanks())) {
        CallSite moving = new CallSite("", "B.java:" + now);
        from(0, new ControlMessage.RankUpdate(0, waiting()));
        from(1, new ControlMessage.RankUpdate(1, new Activity(moving, 0, -1, List.of())));
      }
    }
  }

  private void stall(long seconds) {
    passAndAnswer(60);
    from(0, new ControlMessage.RankUpdate(0, new RankEvent.Stalled(waiting())));
    passAndAnswer(seconds - 60);
  }

  private void resume() {
    from(0, new ControlMessage.RankUpdate(0, new RankEvent.Resumed()));
  }

  private long reports() {
    return said.stream().filter(text -> text.startsWith("stall: ")).count();
  }

  @Test
  void stallIsReportedOnceAndTheJobGoesOn() {
    stall(10_000);
    assertThat(said)
        .containsExactly(
            """
            stall: rank 0 has waited 60 s or more with nothing moving. The job goes on.
              rank 0 on a has waited 60 s in recv at A.java:1 to receive from rank 1 with tag 7.
              rank 1 on b is outside MPI at B.java:61000.\
            """);
    assertThat(toA).isEmpty();
    resume();
    assertThat(said).endsWith("the stall has ended.");
    assertThat(reported)
        .containsExactly(
            "{\"kind\":\"Stalled\",\"message\":\"" + said.getFirst().replace("\n", "\\n") + "\"}",
            RESUMED);
  }

  @Test
  void stallOfEveryStepIsShownAgainOnlyWhenItLastsTwiceAsLong() {
    for (int step = 0; step < 5; step++) {
      stall(100);
      resume();
    }
    assertThat(said).hasSize(2);
    assertThat(reported).hasSize(10).filteredOn(RESUMED::equals).hasSize(5);
    stall(190);
    assertThat(reports()).isOne();
    passAndAnswer(10_000);
    assertThat(reports()).isEqualTo(2);
  }

  @Test
  void stallAtAnotherLineIsShownToo() {
    stall(100);
    resume();
    line = "A.java:2";
    stall(100);
    assertThat(reports()).isEqualTo(2);
  }

  @Test
  void describingTheRanksSignalsNoRankAndPrintsNothing() {
    List<String> answers = new ArrayList<>();
    job.describeRanks(answers::add);
    assertThat(toA).containsExactly(new ControlMessage.QueryRanks());
    passAndAnswer(3);
    assertThat(answers).singleElement().asString().contains("rank 0 on a", "A.java:1", "B.java:");
    assertThat(said).isEmpty();
  }

  @Test
  void signalGetsAReportEvenIfARankDoesNotAnswer() {
    job.signal(Signal.USR1);
    assertThat(toA)
        .containsExactly(new ControlMessage.ForwardSignal(10), new ControlMessage.QueryRanks());
    from(0, new ControlMessage.RankUnavailable(0, UnavailableReason.FINALIZED));
    assertThat(said).isEmpty();
    pass(5000);
    assertThat(said)
        .singleElement()
        .asString()
        .endsWith("\n  rank 0 on a has called MPI_Finalize.\n  rank 1 on b did not answer.");
    assertThat(reported).isEmpty();
    assertThat(job.failure()).isEmpty();
  }

  @Test
  void programOnAnotherMpiIsToldOnceThatThereIsNoReport() {
    from(0, new ControlMessage.OtherMpiSeen());
    assertThat(said).isEmpty();
    job.signal(Signal.USR1);
    job.signal(Signal.USR1);
    job.signal(Signal.INT);
    assertThat(said).singleElement().asString().contains("another MPI", "who waits for whom");
    assertThat(job.failure().orElseThrow().notes()).isEmpty();
  }
}

package dev.muster.launcher.job;

import static org.assertj.core.api.Assertions.assertThat;

import dev.muster.diagnosis.Diagnosis;
import dev.muster.diagnosis.RankEvent;
import dev.muster.launcher.os.Signal;
import dev.muster.launcher.protocol.ControlMessage;
import dev.muster.launcher.protocol.JobFailure;
import dev.muster.launcher.report.ReportJson;
import dev.muster.launcher.testing.JobFixture;
import org.junit.jupiter.api.Test;

class JobStateMachineTest extends JobFixture {
  private static ControlMessage failed(int rank, String reason) {
    return new ControlMessage.Failed(
        JobFailure.ofRank(rank, "h", 3, new Diagnosis(reason, "", "")), false);
  }

  private Diagnosis diagnosis() {
    return job.failure().orElseThrow().diagnosis();
  }

  @Test
  void nothingStartsUntilEveryAgentIsThere() {
    job.connected(0, new DirectLink(toA::add));
    assertThat(toA).isEmpty();
  }

  @Test
  void agentThatSpeaksOfAnothersRankIsLost() {
    start();
    from(1, new ControlMessage.BarrierEntered(-5));
    assertThat(diagnosis().text()).contains("on b: it spoke of rank -5");
  }

  @Test
  void ranksKeepTheirGraceWhenAnAgentIsSignalledBeforeMpiexec() {
    start();
    from(1, new ControlMessage.AgentSignalled(15));
    job.signal(Signal.TERM);
    pass(5000);
    assertThat(toA).containsExactly(new ControlMessage.Stop(15, 3000));
    assertThat(job.isOver()).isFalse();
    job.signal(Signal.TERM);
    assertThat(toA).endsWith(new ControlMessage.Stop(9, 0));
    assertThat(diagnosis().text()).isEqualTo("The agent on b was stopped by SIGTERM.");
  }

  @Test
  void hostThatDoesNotSayWhereItHasALibraryDelaysTheEndOnlyBriefly() {
    start();
    ControlMessage.FindLibrary library = new ControlMessage.FindLibrary("./app", "libx.so");
    from(1, library);
    from(1, failed(1, JobFailure.LIBRARY_MISSING));
    assertThat(toA).containsExactly(library);
    pass(2500);
    assertThat(now + ((ControlMessage.Stop) toA.getLast()).graceMillis()).isLessThan(5000);
  }

  @Test
  void fabricsAndWarningsAreReportedOnceAndKept() {
    start();
    Diagnosis slow = new Diagnosis("Slow", "It is \"slow\".", "");
    for (int hostIndex = 0; hostIndex < 2; hostIndex++) {
      from(hostIndex, new ControlMessage.RankUpdate(hostIndex, new RankEvent.Uses("tcp")));
      from(hostIndex, new ControlMessage.RankUpdate(hostIndex, new RankEvent.Uses("shm")));
      from(hostIndex, new ControlMessage.Warning(slow));
    }
    String warning = "\"reason\":\"Slow\",\"message\":\"It is \\\"slow\\\".\"}";
    assertThat(reported)
        .containsExactly(
            "{\"kind\":\"Fabrics\",\"fabrics\":[\"tcp\"]}",
            "{\"kind\":\"Fabrics\",\"fabrics\":[\"shm\",\"tcp\"]}",
            "{\"kind\":\"Warning\"," + warning);
    assertThat(ReportJson.terminationMessage(job.outcome()))
        .isEqualTo(
            "{\"version\":1,\"reason\":\"Completed\",\"exitCode\":0,\"message\":\"\","
                + "\"fabrics\":[\"shm\",\"tcp\"],\"warnings\":[{"
                + warning
                + "]}");
  }

  @Test
  void firstCauseStands() {
    start();
    from(1, failed(1, "RankFailed"));
    from(0, failed(0, "RankKilled"));
    job.lost(0, "gone");
    assertThat(diagnosis().reason()).isEqualTo("RankFailed");
  }

  @Test
  void causeOutranksALostPeerThatWasReportedJustBefore() {
    start();
    from(0, failed(0, Diagnosis.PEER_LOST));
    pass(500);
    assertThat(toA).isEmpty();
    from(1, failed(1, "RankKilled"));
    assertThat(diagnosis().reason()).isEqualTo("RankKilled");
    assertThat(toA).singleElement().isInstanceOf(ControlMessage.Stop.class);
  }

  @Test
  void ranksAreKilledWithinFiveSecondsOfAnyFailure() {
    start();
    from(0, failed(0, Diagnosis.PEER_LOST));
    pass(1000);
    assertThat(now + ((ControlMessage.Stop) toA.getLast()).graceMillis()).isLessThan(5000);
  }

  @Test
  void agentThatIsSlowToConfirmTheEndIsAwaitedWithNoWarning() {
    start();
    from(0, failed(0, "RankFailed"));
    from(0, new ControlMessage.Finished());
    pass(11_000);
    assertThat(job.isOver()).isFalse();
    from(1, new ControlMessage.Finished());
    assertThat(job.isOver()).isTrue();
    assertThat(said).isEmpty();
  }

  @Test
  void agentThatDoesNotConfirmTheEndIsNamedAndLeft() {
    start();
    from(0, failed(0, "RankFailed"));
    from(0, new ControlMessage.Finished());
    pass(12_000);
    assertThat(job.isOver()).isTrue();
    assertThat(said).containsExactly("warning: The agent on b did not confirm the job's end.");
  }

  @Test
  void agentLostBeforeItsLastOutputFailsTheJob() {
    start();
    from(0, new ControlMessage.Exited(0));
    from(1, new ControlMessage.Exited(1));
    job.lost(1, "it closed the connection");
    assertThat(diagnosis().text()).isEqualTo("Lost the agent on b: it closed the connection.");
  }

  @Test
  void slowReaderDelaysCreditAndIsNotMistakenForASlowAgent() {
    start();
    from(0, new ControlMessage.Output(0, false, new byte[10]));
    from(0, new ControlMessage.Exited(0));
    from(1, new ControlMessage.Exited(1));
    pass(100_000);
    assertThat(toA).singleElement().isInstanceOf(ControlMessage.Stop.class);
    unwritten.removeFirst().run();
    assertThat(toA).endsWith(new ControlMessage.OutputCredit(10));
    from(0, new ControlMessage.Finished());
    from(1, new ControlMessage.Finished());
    assertThat(job.isOver()).isTrue();
    assertThat(job.failure()).isEmpty();
  }

  @Test
  void signalEndsAJobWhoseOutputNobodyReads() {
    start();
    from(0, new ControlMessage.Output(0, false, new byte[10]));
    job.signal(Signal.INT);
    assertThat(toA).containsExactly(new ControlMessage.Stop(2, 3000));
    pass(14_000);
    assertThat(job.isOver()).isTrue();
    assertThat(job.failure().orElseThrow().exitCode()).isEqualTo(130);
  }

  @Test
  void signalledJobWaitsForAReaderThatReadsUntilASecondSignal() {
    start();
    for (int piece = 0; piece < 20; piece++) {
      from(0, new ControlMessage.Output(0, false, new byte[10]));
    }
    job.signal(Signal.TERM);
    for (int piece = 0; piece < 19; piece++) {
      pass(3_000);
      unwritten.removeFirst().run();
    }
    assertThat(job.isOver()).isFalse();
    assertThat(job.awaitsReader()).isTrue();
    job.signal(Signal.TERM);
    assertThat(job.awaitsReader()).isFalse();
  }

  @Test
  void agentThatDoesNotStartItsRanksIsNamed() {
    connect();
    from(0, new ControlMessage.Started());
    pass(21_000);
    assertThat(diagnosis().evidence()).isEqualTo("The ranks on b were not started in time.");
  }

  @Test
  void lateInitIsWarnedOfOnceAndThenFails() {
    start();
    from(0, new ControlMessage.BarrierEntered(0));
    pass(599_000);
    assertThat(said)
        .singleElement()
        .asString()
        .startsWith("warning: rank 1 on b has not called MPI_Init");
    assertThat(job.failure()).isEmpty();
    pass(1000);
    assertThat(diagnosis().reason()).isEqualTo("InitTimeout");
  }

  @Test
  void laterBarrierWaitsForARankThatComputesButNotForOneThatHasGone() {
    start();
    from(0, new ControlMessage.BarrierEntered(0));
    from(1, new ControlMessage.BarrierEntered(1));
    from(0, new ControlMessage.BarrierEntered(0));
    pass(1_000_000);
    assertThat(toA).containsExactly(new ControlMessage.BarrierDone());
    from(1, new ControlMessage.Exited(1));
    assertThat(diagnosis().text()).isEqualTo("rank 1 on b has exited, but rank 0 waits for it.");
  }

  @Test
  void pmiStoreHasALimitThatOverwritingDoesNotReach() {
    start();
    String value = "v".repeat(1024);
    for (int i = 0; i < 70_000; i++) {
      from(0, new ControlMessage.PmiPut("same", value));
    }
    assertThat(job.failure()).isEmpty();
    for (int i = 0; i < 70_000; i++) {
      from(0, new ControlMessage.PmiPut("key" + i, value));
    }
    assertThat(diagnosis().evidence()).contains("limit of 64 MiB");
  }
}

package dev.muster.launcher.watch;

import static org.assertj.core.api.Assertions.assertThat;

import dev.muster.diagnosis.Diagnosis;
import dev.muster.launcher.protocol.ControlMessage;
import dev.muster.launcher.protocol.HostSilence;
import dev.muster.launcher.protocol.JobFailure;
import dev.muster.launcher.testing.JobFixture;
import java.time.Duration;
import java.util.Map;
import java.util.Optional;
import org.junit.jupiter.api.Test;

class SilenceMonitorTest {
  private static final String NOTICE =
      " The job ends after 120 s of silence (MUSTER_HOST_TIMEOUT).";

  private JobFixture fixture = new JobFixture();
  private boolean ownNetworkDown;

  private void outage(int seconds, int... hostIndices) {
    for (int second = 3; second <= seconds; second++) {
      for (int hostIndex : hostIndices) {
        fixture.job.silent(hostIndex, new HostSilence(Duration.ofSeconds(second), ownNetworkDown));
      }
      fixture.pass(1_000);
    }
  }

  private JobFailure failure() {
    return fixture.job.failure().orElseThrow();
  }

  @Test
  void everySilenceOfTwentySecondsGetsOneWarningAndTheJobGoesOn() {
    fixture.start();
    for (int seconds : new int[] {19, 20, 110}) {
      outage(seconds, 1);
      fixture.job.silenceEnded(1);
    }
    String warning = "warning: Nothing has come from b for 20 s." + NOTICE;
    assertThat(fixture.said)
        .containsExactly(warning, "b answers again.", warning, "b answers again.");
    assertThat(fixture.job.failure()).isEmpty();
    assertThat(fixture.toA).isEmpty();
  }

  @Test
  void hostThatStaysSilentIsAtFault() {
    fixture.start();
    outage(120, 1);
    fixture.job.lost(1, "nothing came from it for 120 s");
    assertThat(failure().host()).isEqualTo("b");
    assertThat(failure().diagnosis().text())
        .startsWith("Lost the agent on b: nothing came from it for 120 s.")
        .contains("can reach head, where mpiexec runs", "raise MUSTER_HOST_TIMEOUT");
  }

  @Test
  void ownHostIsAtFaultWhenAllOthersFallSilentTogether() {
    fixture.start();
    outage(120, 0, 1);
    fixture.job.lost(1, "nothing came from it for 120 s");
    String cutOff =
        "head, where mpiexec runs, hears no other host: nothing has come from a, b for ";
    assertThat(fixture.said).containsExactly("warning: " + cutOff + "20 s." + NOTICE);
    assertThat(failure().host()).isEqualTo("head");
    assertThat(failure().diagnosis().evidence()).isEqualTo(cutOff + "120 s.");
  }

  @Test
  void ownHostIsAtFaultWhenItsInterfaceIsDown() {
    fixture.start();
    ownNetworkDown = true;
    outage(120, 1);
    fixture.job.lost(1, "nothing came from it for 120 s");
    assertThat(failure().host()).isEqualTo("head");
    assertThat(failure().diagnosis().evidence()).contains("has its network interface down");
  }

  @Test
  void podsThatShareADeadNodeAreNamedAfterTwentySecondsWithNoWarning() {
    fixture =
        new JobFixture("a,b", Map.of("KUBERNETES_SERVICE_HOST", "10.0.0.1", "MUSTER_ATTEMPT", "1"));
    fixture.start();
    outage(20, 0, 1);
    fixture.job.lost(1, "nothing came from it for 20 s");
    assertThat(fixture.said).isEmpty();
    assertThat(failure().host()).isEqualTo("b");
  }

  @Test
  void rankThatLosesAPeerWhoseAgentHasGivenUpIsNotAtFault() {
    fixture.start();
    outage(118, 1);
    Diagnosis effect = new Diagnosis(Diagnosis.PEER_LOST, "lost rank 1.", "");
    fixture.from(0, new ControlMessage.Failed(JobFailure.ofRank(0, "a", 1, effect), false));
    fixture.pass(1_500);
    assertThat(failure().diagnosis().text()).startsWith("Lost the agent on b: nothing came");
  }

  @Test
  void deadlinesOfTheStartPauseDuringAnOutage() {
    fixture.connect();
    fixture.from(0, new ControlMessage.Started());
    fixture.from(0, new ControlMessage.BarrierEntered(0));
    outage(100, 1);
    fixture.job.silenceEnded(1);
    fixture.pass(19_000);
    assertThat(fixture.said).noneMatch(line -> line.contains("MPI_Init"));
    assertThat(fixture.job.failure()).isEmpty();
    fixture.pass(2_000);
    assertThat(failure().diagnosis().reason()).isEqualTo("StartTimeout");
  }

  @Test
  void jobThatSucceededWaitsOutAnOutageForItsLastOutput() {
    fixture.start();
    fixture.from(0, new ControlMessage.Exited(0));
    fixture.from(1, new ControlMessage.Exited(1));
    fixture.from(0, new ControlMessage.Finished());
    outage(100, 1);
    fixture.job.silenceEnded(1);
    fixture.pass(1_000);
    fixture.from(1, new ControlMessage.Finished());
    assertThat(fixture.job.isOver()).isTrue();
    assertThat(fixture.job.failure()).isEmpty();
  }

  @Test
  void mpiexecThatWasStoppedPastTheTimeoutIsAtFault() {
    fixture.start();
    fixture.job.wasStopped(Duration.ofSeconds(130));
    fixture.job.lost(1, "it closed the connection");
    assertThat(failure().host()).isEqualTo("head");
    assertThat(failure().diagnosis().text()).startsWith("mpiexec on head was stopped for 130 s");
  }

  @Test
  void agentThatIsKilledAfterAShortStopOfMpiexecIsAtFault() {
    fixture.start();
    fixture.job.wasStopped(Duration.ofSeconds(60));
    fixture.job.lost(1, "it closed the connection");
    assertThat(failure().host()).isEqualTo("b");
  }

  @Test
  void timeLimitCountsOutagesAndStopsOfMpiexecAsRanksRunInThem() {
    fixture = new JobFixture("a,b", Map.of(), Optional.of(Duration.ofSeconds(100)));
    fixture.start();
    fixture.job.wasStopped(Duration.ofSeconds(60));
    outage(40, 1);
    assertThat(fixture.job.failure()).isEmpty();
    fixture.pass(2_000);
    assertThat(failure().exitCode()).isEqualTo(124);
  }
}

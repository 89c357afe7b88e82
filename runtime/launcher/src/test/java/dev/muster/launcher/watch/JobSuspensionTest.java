package dev.muster.launcher.watch;

import static org.assertj.core.api.Assertions.assertThat;

import dev.muster.launcher.os.Signal;
import dev.muster.launcher.protocol.ControlMessage;
import dev.muster.launcher.testing.JobFixture;
import java.time.Duration;
import java.util.Map;
import java.util.Optional;
import org.junit.jupiter.api.Test;

class JobSuspensionTest extends JobFixture {
  @Test
  void mpiexecStopsOnlyOnceEveryAgentHasStoppedItsRanks() {
    start();
    job.suspend();
    from(0, new ControlMessage.Suspended());
    assertThat(job.isSuspended()).isFalse();
    from(1, new ControlMessage.Suspended());
    assertThat(job.isSuspended()).isTrue();
    job.resume();
    assertThat(job.isSuspended()).isFalse();
    assertThat(toA).containsExactly(new ControlMessage.Suspend(), new ControlMessage.Resume());
  }

  @Test
  void agentThatDoesNotConfirmIsNamedOnceAndAwaited() {
    suspendAllButB(this);
    assertThat(job.isSuspended()).isFalse();
    assertThat(said).singleElement().asString().contains("Waiting for b to suspend the job.");
    from(1, new ControlMessage.Suspended());
    assertThat(job.isSuspended()).isTrue();
  }

  @Test
  void lossOfTheAwaitedAgentCallsTheSuspensionOff() {
    suspendAllButB(this);
    job.lost(1, "it is silent");
    assertThat(job.isSuspended()).isFalse();
    assertThat(toA).contains(new ControlMessage.Resume());
  }

  @Test
  void ctrlCCancelsTheSuspension() {
    suspendAllButB(this);
    job.signal(Signal.INT);
    job.tick();
    assertThat(toA).contains(new ControlMessage.Resume());
  }

  @Test
  void waitForAnAgentIsNoPartOfTheTimeLimit() {
    JobFixture limited = new JobFixture("a,b", Map.of(), Optional.of(Duration.ofSeconds(10)));
    suspendAllButB(limited);
    limited.job.resume();
    limited.pass(9_000);
    assertThat(limited.job.failure()).isEmpty();
    limited.pass(1_000);
    assertThat(limited.job.failure()).isPresent();
  }

  private static void suspendAllButB(JobFixture fixture) {
    fixture.start();
    fixture.job.suspend();
    fixture.from(0, new ControlMessage.Suspended());
    fixture.pass(60_000);
  }

  @Test
  void answerToASuspensionThatWasCalledOffDoesNotCountForTheNext() {
    start();
    job.suspend();
    job.resume();
    job.suspend();
    from(0, new ControlMessage.Suspended());
    from(1, new ControlMessage.Suspended());
    assertThat(job.isSuspended()).isFalse();
  }

  @Test
  void agentThatConnectsLateIsSuspendedBeforeItStartsARank() {
    job.suspend();
    connect();
    assertThat(toA.getFirst()).isEqualTo(new ControlMessage.Suspend());
    assertThat(job.isSuspended()).isFalse();
  }

  @Test
  void sigcontWithNoSuspensionSendsNothing() {
    start();
    job.resume();
    assertThat(toA).isEmpty();
  }
}

package dev.muster.operator.decide.policy;

import static dev.muster.operator.decide.SimulatedJob.LAUNCHER;
import static dev.muster.operator.decide.SimulatedJob.WORKER_0;
import static dev.muster.operator.decide.SimulatedJob.WORKER_1;
import static org.assertj.core.api.Assertions.assertThat;

import dev.muster.api.v1.Failure;
import dev.muster.api.v1.Phase;
import dev.muster.operator.decide.SimulatedJob;
import java.time.Instant;
import java.util.Optional;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class FailurePolicyTest {
  private static final String NODE_1 = "node-of-job-worker-1";

  private final SimulatedJob simulation = SimulatedJob.running("{}");

  @Test
  void aRanksOwnFailureIsTakenAtOnce() {
    simulation.failWithDiagnosis("RankFailed", 3);
    assertThat(failure()).isEqualTo(new Failure("RankFailed", 1, WORKER_1, NODE_1, 3, "why"));
  }

  @ParameterizedTest
  @CsvSource({"AgentLost, 1, 137", "RankKilled, 137, 0"})
  void aLateReportOfAnOomKillOutranksMpiexec(String reason, int code, int workerCode) {
    simulation.failWithDiagnosis(reason, code);
    assertThat(failure()).isNull();

    simulation.pass(29);
    assertThat(failure()).isNull();
    simulation.exit(WORKER_1, workerCode, "OOMKilled", null);
    assertThat(failure())
        .extracting(Failure::reason, Failure::rank, Failure::node, Failure::exitCode)
        .containsExactly("OOMKilled", 1, NODE_1, 137);
  }

  @Test
  void aWorkerWhoseKubeletStaysSilentIsLost() {
    simulation.failWithDiagnosis("AgentLost", 1);
    simulation.now = simulation.settle().recheck().orElseThrow();
    assertThat(failure()).isEqualTo(new Failure("AgentLost", 1, WORKER_1, NODE_1, 1, "why"));
  }

  @Test
  void aLostAgentIsALostNodeAsSoonAsItsKubeletHasBeenSilentFor25Seconds() {
    Instant last = simulation.now.minusSeconds(18);
    simulation.heartbeat = Optional.of(last);
    simulation.failWithDiagnosis("AgentLost", 1);
    simulation.now = simulation.settle().recheck().orElseThrow();
    assertThat(simulation.now).isEqualTo(last.plusSeconds(25));
    assertThat(failure())
        .extracting(Failure::reason, Failure::node)
        .containsExactly("NodeLost", NODE_1);
  }

  @Test
  void aLostAgentIsNoLostNodeWhileItsKubeletRenewsItsLease() {
    simulation.failWithDiagnosis("AgentLost", 1);
    for (int renewal = 0; renewal < 3; renewal++) {
      simulation.heartbeat = Optional.of(simulation.now);
      assertThat(failure()).isNull();
      simulation.pass(10);
    }
    assertThat(failure())
        .extracting(Failure::reason, Failure::node)
        .containsExactly("AgentLost", NODE_1);
  }

  @Test
  void anOomKillThatTheJobSurvivesIsNoFailure() {
    simulation.exit(WORKER_0, 0, "OOMKilled", null);
    assertThat(failure()).isNull();

    simulation.exit(LAUNCHER, 0, "Completed", null);
    assertThat(simulation.settle().status().phase()).isEqualTo(Phase.SUCCEEDED);
  }

  @Test
  void anOomKillOutranksALauncherThatLeftNoDiagnosis() {
    simulation.exit(WORKER_1, 137, "OOMKilled", null);
    simulation.exit(LAUNCHER, 1, "Error", "a script's last line");
    assertThat(failure().reason()).isEqualTo("OOMKilled");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "last line",
        "",
        "[1]",
        "{\"version\":2,\"reason\":\"New\"}",
        "{\"version\":1,\"reason\":\"two words\"}"
      })
  void anyOtherTerminationMessageIsQuoted(String message) {
    simulation.exit(LAUNCHER, 7, "Error", message);
    assertThat(failure())
        .extracting(Failure::reason, Failure::pod, Failure::exitCode)
        .containsExactly("LauncherFailed", LAUNCHER, 7);
    assertThat(failure().message()).contains(message);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          Evicted             | {phase: Failed, conditions: [{type: DisruptionTarget, status: 'True', message: evidence}]}
          OutOfcpu            | {phase: Failed, reason: OutOfcpu, message: evidence}
          InitContainerFailed | {phase: Failed, initContainerStatuses: [{name: fetch, state: {terminated: {exitCode: 2, message: evidence}}}]}
          WorkerFailed        | {containerStatuses: [{name: worker, state: {terminated: {exitCode: 128, reason: StartError, message: evidence}}}]}
          UnsupportedImage    | {containerStatuses: [{name: worker, state: {terminated: {exitCode: 127, message: 'Error relocating /opt/muster/jre/lib/libjli.so: evidence'}}}]}
          """)
  void aWorkersStatusNamesTheCause(String reason, String status) {
    simulation.setStatus(WORKER_1, "--- " + status);
    assertThat(failure())
        .extracting(Failure::reason, Failure::pod)
        .containsExactly(reason, WORKER_1);
    assertThat(failure().message()).contains("evidence");
  }

  @ParameterizedTest
  @ValueSource(strings = {LAUNCHER, WORKER_0})
  void aPodThatVanishesIsNotMadeAgain(String name) {
    simulation.pods.remove(name);
    assertThat(failure())
        .extracting(Failure::reason, Failure::pod)
        .containsExactly("PodDeleted", name);
    assertThat(simulation.pods).doesNotContainKey(name);
  }

  @Test
  void aLaunchersNodeIsLostOnlyOnceAWorkerHasGivenUp() {
    simulation.cutOff(LAUNCHER);
    assertThat(failure()).isNull();

    simulation.exit(WORKER_0, 0, "Completed", SimulatedJob.MPIEXEC_LOST);
    assertThat(failure().reason()).isEqualTo("NodeLost");
  }

  @Test
  void aLaunchersNodeIsLostAtItsEvictionIfNoAgentSaysHowItEnded() {
    simulation.cutOff(LAUNCHER);
    simulation.exit(WORKER_0, 0, "Completed", null);
    simulation.exit(WORKER_1, 0, "Completed", null);
    assertThat(failure()).isNull();
    assertThat(simulation.condition("Running").reason()).isEqualTo("NodeUnreachable");

    simulation.pass(300);
    simulation.evict(LAUNCHER, "DeletionByTaintManager");
    assertThat(failure().reason()).isEqualTo("NodeLost");
  }

  @Test
  void aScriptThatFailsAfterMpiexecSucceededIsToBlame() {
    simulation.exit(
        LAUNCHER, 7, "Error", "{\"version\":1,\"reason\":\"Completed\",\"exitCode\":0}");
    assertThat(failure())
        .extracting(Failure::reason, Failure::exitCode)
        .containsExactly("LauncherFailed", 7);
    assertThat(failure().message()).contains("after mpiexec had succeeded").doesNotContain("{");
  }

  @Test
  void aWorkerThatExitsBeforeTheHostfileIsNotWaitedFor() {
    SimulatedJob early = new SimulatedJob("{}");
    early.settle();
    early.exit(WORKER_0, 0, "Completed", null);
    assertThat(early.settle().status().failure().reason()).isEqualTo("WorkerFailed");
  }

  private Failure failure() {
    return simulation.settle().status().failure();
  }
}

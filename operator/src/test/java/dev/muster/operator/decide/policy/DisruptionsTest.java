package dev.muster.operator.decide.policy;

import static dev.muster.operator.decide.SimulatedJob.LAUNCHER;
import static dev.muster.operator.decide.SimulatedJob.WORKER_0;
import static dev.muster.operator.decide.SimulatedJob.WORKER_1;
import static org.assertj.core.api.Assertions.assertThat;

import dev.muster.api.v1.Failure;
import dev.muster.api.v1.Phase;
import dev.muster.operator.decide.SimulatedJob;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** In each of these tests, the operator is down until the pods have ended and been disrupted. */
class DisruptionsTest {
  private static final String COMPLETED = "{\"version\":1,\"reason\":\"Completed\"}";
  private static final String DRAIN = "EvictionByEvictionAPI";

  /** A job whose mpiexec has completed, and whose launcher's script goes on. */
  private static SimulatedJob scriptAfterMpiexec() {
    SimulatedJob simulation =
        new SimulatedJob(
            "{}", "launcherTemplate: {spec: {containers: [{name: launcher, command: [sh]}]}}");
    simulation.runAttempt();
    simulation.exit(WORKER_0, 0, "Completed", null);
    simulation.exit(WORKER_1, 0, "Completed", null);
    simulation.pass(100);
    return simulation;
  }

  private static void evictAll(SimulatedJob simulation, String reason) {
    List.of(LAUNCHER, WORKER_0, WORKER_1).forEach(name -> simulation.evict(name, reason));
    simulation.finishDeletions();
  }

  private static String reason(SimulatedJob simulation) {
    simulation.settle();
    return simulation.condition("Running").reason();
  }

  @ParameterizedTest
  @CsvSource({DRAIN + ", 2", DRAIN + ", 600", "PreemptionByScheduler, 2"})
  void aFailedJobKeepsItsDiagnosis(String disruption, int secondsLater) {
    SimulatedJob simulation = SimulatedJob.running("{}");
    simulation.exit(WORKER_0, 0, "Completed", null);
    simulation.exit(WORKER_1, 0, "Completed", null);
    simulation.failWithDiagnosis("RankFailed", 3);
    simulation.pass(secondsLater);
    evictAll(simulation, disruption);
    assertThat(simulation.settle().status().failure())
        .isEqualTo(new Failure("RankFailed", 1, WORKER_1, "node-of-job-worker-1", 3, "why"));
  }

  @Test
  void aFailedWorkerKeepsItsExitCode() {
    SimulatedJob simulation = SimulatedJob.running("{}");
    simulation.exit(WORKER_1, 139, "Error", null);
    simulation.exit(WORKER_0, 0, "Completed", null);
    simulation.failWithDiagnosis("AgentLost", 1);
    simulation.pass(60);
    evictAll(simulation, DRAIN);
    assertThat(simulation.settle().status().failure())
        .extracting(Failure::reason, Failure::rank, Failure::exitCode)
        .containsExactly("WorkerFailed", 1, 139);
  }

  @Test
  void anEvictionThatEndedAWorkerIsTheCause() {
    SimulatedJob simulation = SimulatedJob.running("{}");
    simulation.evict(WORKER_1, DRAIN);
    simulation.exit(WORKER_1, 0, "Completed", null);
    simulation.failWithDiagnosis("AgentLost", 1);
    simulation.finishDeletions();
    simulation.pass(60);
    simulation.evict(LAUNCHER, DRAIN);
    assertThat(simulation.settle().status().failure())
        .extracting(Failure::reason, Failure::pod)
        .containsExactly("Evicted", WORKER_1);
  }

  @ParameterizedTest
  @CsvSource({DRAIN + ", Evicted", "PreemptionByScheduler, Preempted", ", PodDeleted"})
  void aScriptThatIsStoppedAfterMpiexecHasNotSucceeded(String disruption, String reason) {
    SimulatedJob simulation = scriptAfterMpiexec();
    if (disruption != null) {
      simulation.addDisruption(LAUNCHER, disruption);
    }
    simulation.delete(LAUNCHER, 30);
    simulation.exit(LAUNCHER, 0, "Completed", COMPLETED);
    simulation.finishDeletions();
    assertThat(reason(simulation)).isEqualTo(reason);
  }

  @ParameterizedTest
  @ValueSource(strings = {"Succeeded", "Failed"})
  void aScriptThatItsKubeletStoppedHasNotSucceeded(String phase) {
    SimulatedJob simulation = scriptAfterMpiexec();
    simulation.exit(LAUNCHER, 0, "Completed", COMPLETED);
    simulation.pass(5);
    simulation.addDisruption(LAUNCHER, "TerminationByKubelet");
    simulation.pods.get(LAUNCHER).getStatus().setPhase(phase);
    assertThat(reason(simulation)).isEqualTo("Evicted");
  }

  @Test
  void aLaterDrainDoesNotHideTheDeletionThatStoppedAScript() {
    SimulatedJob simulation = scriptAfterMpiexec();
    simulation.exit(LAUNCHER, 0, "Completed", COMPLETED);
    simulation.finishDeletion(LAUNCHER);
    simulation.pass(60);
    simulation.addDisruption(LAUNCHER, DRAIN);
    assertThat(reason(simulation)).isEqualTo("PodDeleted");
  }

  @ParameterizedTest
  @CsvSource({"0, Succeeded", "7, LauncherFailed"})
  void aScriptThatHadEndedKeepsItsResult(int code, String reason) {
    SimulatedJob simulation = scriptAfterMpiexec();
    simulation.exit(LAUNCHER, code, "Any", COMPLETED);
    simulation.pass(11);
    evictAll(simulation, DRAIN);
    assertThat(reason(simulation)).isEqualTo(reason);
  }

  @ParameterizedTest
  @CsvSource({"30, PodDeleted", "41, Succeeded"})
  void aSidecarMayHaveTakenTheWholeGracePeriod(int secondsLater, String reason) {
    SimulatedJob simulation = scriptAfterMpiexec();
    simulation.setStatus(
        LAUNCHER,
        """
        containerStatuses:
          - {name: launcher, state: {terminated: {exitCode: 0, finishedAt: '%s'}}}
          - {name: sidecar, state: {terminated: {exitCode: 137, finishedAt: '%s'}}}
        """
            .formatted(simulation.now, simulation.now.plusSeconds(secondsLater)));
    simulation.pass(secondsLater);
    simulation.finishDeletion(LAUNCHER);
    assertThat(reason(simulation)).isEqualTo(reason);
  }

  @Test
  void mpiexecAloneHasSucceededWhenItSaysSo() {
    SimulatedJob simulation = SimulatedJob.running("{}");
    simulation.evict(LAUNCHER, DRAIN);
    simulation.exit(LAUNCHER, 0, "Completed", COMPLETED);
    assertThat(simulation.settle().status().phase()).isEqualTo(Phase.SUCCEEDED);
  }

  @Test
  void aDrainDoesNotWaitForAScriptThatOutlivesItsWorkers() {
    SimulatedJob simulation = scriptAfterMpiexec();
    simulation.evict(WORKER_0, DRAIN);
    assertThat(reason(simulation)).isEqualTo("Evicted");
  }
}

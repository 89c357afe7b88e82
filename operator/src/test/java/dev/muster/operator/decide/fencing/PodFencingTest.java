package dev.muster.operator.decide.fencing;

import static dev.muster.operator.decide.SimulatedJob.LAUNCHER;
import static dev.muster.operator.decide.SimulatedJob.WORKER_0;
import static dev.muster.operator.decide.SimulatedJob.WORKER_1;
import static org.assertj.core.api.Assertions.assertThat;

import dev.muster.api.v1.Phase;
import dev.muster.operator.decide.SimulatedJob;
import dev.muster.operator.decide.decision.Decision;
import dev.muster.operator.decide.decision.JobEvent;
import dev.muster.operator.decide.mpijob.MPIJobEvents;
import dev.muster.operator.state.PodStatuses;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class PodFencingTest {
  private static final String RESTARTS = "{backoffLimit: 1}";
  private static final int DAY = 86_400;

  @Test
  void aJobThatIsCutOffWholeSaysSoAndGoesOnWhenItsNodesReturn() {
    SimulatedJob simulation = SimulatedJob.running(RESTARTS);
    simulation.cutOff(LAUNCHER, WORKER_0, WORKER_1);
    simulation.pass(DAY);
    assertThat(simulation.settle().status().phase()).isEqualTo(Phase.RUNNING);
    assertWaitsFor(simulation, LAUNCHER);

    simulation.pods.values().forEach(pod -> pod.getStatus().setConditions(List.of()));
    assertThat(simulation.settle().status().attempt()).isOne();
    assertThat(simulation.condition("Running").holds()).isTrue();
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
                                               | SUCCEEDED
          {"version":1,"reason":"MpiexecLost"} | RESTARTING
          """)
  void theResultOfALauncherThatIsOnlyUnreachableIsWaitedFor(String agentsMessage, Phase phase) {
    SimulatedJob simulation = SimulatedJob.running(RESTARTS);
    simulation.cutOff(LAUNCHER);
    simulation.exit(WORKER_0, 0, "Completed", null);
    simulation.exit(WORKER_1, 0, "Completed", agentsMessage);
    simulation.settle();
    simulation.exit(LAUNCHER, 0, "Completed", null);
    assertThat(simulation.settle().status().phase()).isEqualTo(phase);
  }

  @ParameterizedTest
  @ValueSource(booleans = {false, true})
  void withNoTerminationBoundTheNextAttemptWaitsUntilANodeIsOutOfService(boolean suspended) {
    SimulatedJob simulation = SimulatedJob.running(RESTARTS);
    simulation.cutOff(LAUNCHER, WORKER_0, WORKER_1);
    if (suspended) {
      simulation.setPolicy("{suspend: true}");
      simulation.settle();
      simulation.setPolicy(RESTARTS);
    } else {
      simulation.delete(WORKER_0, 30);
    }
    assertThat(secondsToRestart(simulation, 1_000)).isEqualTo(1_000);
    assertThat(simulation.pods).hasSize(3);
    assertWaitsFor(simulation, LAUNCHER);

    simulation.finishDeletion(LAUNCHER);
    simulation.settle();
    assertThat(simulation.condition("Running").reason()).isNotEqualTo("NodeUnreachable");
    assertThat(secondsToRestart(simulation, DAY)).isBetween(20, 40);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          20  | ''
          600 | env: [{name: MUSTER_HOST_TIMEOUT, value: '600'}]
          600 | workerTemplate: {spec: {containers: [{name: worker, env: [{name: MUSTER_HOST_TIMEOUT, value: '600'}]}]}}
          600 | launcherTemplate: {spec: {containers: [{name: launcher, env: [{name: MUSTER_HOST_TIMEOUT, value: '600'}]}]}}
          """)
  void aLostWorkerIsGivenUpOnceItsAgentMustHaveMissedMpiexec(int timeout, String fields) {
    SimulatedJob simulation = lose(WORKER_1, fields);
    assertThat(secondsToRestart(simulation, DAY)).isBetween(timeout + 1, timeout + 20);
  }

  @Test
  void aLostLauncherAndWorkerAreGivenUpOnceBothMustHaveMissedTheOtherWorker() {
    SimulatedJob simulation =
        lose(LAUNCHER, "env: [{name: MUSTER_HOST_TIMEOUT, value: '100'}]", WORKER_1);
    assertThat(secondsToRestart(simulation, DAY)).isBetween(100 + 30 + 100, 260);
  }

  @Test
  void aTimeoutThatCannotBeReadProvesNothing() {
    SimulatedJob simulation =
        lose(
            WORKER_1,
            "env: [{name: MUSTER_HOST_TIMEOUT, valueFrom: {configMapKeyRef: {name: a, key: b}}}]");
    assertThat(secondsToRestart(simulation, 1_000)).isEqualTo(1_000);
    assertWaitsFor(simulation, WORKER_1);
  }

  @Test
  void noWorkerProvesTheEndOfALaunchersOwnCommand() {
    SimulatedJob simulation =
        lose(
            LAUNCHER,
            "launcherTemplate: {spec: {containers: [{name: launcher, command: [./script]}]}}");
    assertThat(secondsToRestart(simulation, 1_000)).isEqualTo(1_000);
    assertWaitsFor(simulation, LAUNCHER);
  }

  @Test
  void aForceDeletedPodLeavesItsKubeletTimeToStopIt() {
    SimulatedJob simulation = SimulatedJob.running(RESTARTS);
    List.of(LAUNCHER, WORKER_0, WORKER_1).forEach(pod -> simulation.delete(pod, 0));
    assertThat(secondsToRestart(simulation, DAY)).isBetween(30, 40);
  }

  @Test
  void noPodIsWithoutAGracePeriodAsItsEvictionWouldNotWaitForItsKubelet() {
    SimulatedJob simulation =
        new SimulatedJob("{}", "workerTemplate: {spec: {terminationGracePeriodSeconds: 0}}");
    simulation.settle();
    assertThat(simulation.pods.values())
        .hasSize(3)
        .allMatch(pod -> pod.getSpec().getTerminationGracePeriodSeconds() == 1);
  }

  /** Cuts some pods off. The others miss them, exit, and are removed by their kubelets. */
  private static SimulatedJob lose(String pod, String fields, String... more) {
    SimulatedJob simulation = new SimulatedJob(RESTARTS, fields);
    simulation.runAttempt();
    simulation.cutOff(pod);
    simulation.cutOff(more);
    List<String> reached =
        simulation.pods.keySet().stream()
            .filter(name -> !PodStatuses.isUnreachable(simulation.pods.get(name)))
            .toList();
    reached.forEach(
        name ->
            simulation.exit(
                name,
                name.equals(LAUNCHER) ? 1 : 0,
                "Any",
                name.equals(LAUNCHER) ? null : SimulatedJob.MPIEXEC_LOST));
    assertThat(simulation.settle().status().phase()).isEqualTo(Phase.RESTARTING);
    reached.forEach(simulation::finishDeletion);
    return simulation;
  }

  /**
   * Reconciles only at the times that the operator asks for. Returns the limit if the job never
   * restarts.
   */
  private static int secondsToRestart(SimulatedJob simulation, int limit) {
    Instant start = simulation.now;
    Instant end = start.plusSeconds(limit);
    for (Decision decision = simulation.settle();
        simulation.status.attempt() == 1 && simulation.now.isBefore(end);
        decision = simulation.settle()) {
      simulation.now = decision.recheck().orElse(end);
    }
    return (int) Duration.between(start, simulation.now).toSeconds();
  }

  private static void assertWaitsFor(SimulatedJob simulation, String pod) {
    assertThat(simulation.condition("Running").reason()).isEqualTo("NodeUnreachable");
    assertThat(simulation.condition("Running").message())
        .contains("Pod " + pod, "node-of-" + pod, "node.kubernetes.io/out-of-service");
    assertThat(MPIJobEvents.between(null, simulation.status))
        .contains(new JobEvent(true, "NodeUnreachable", simulation.condition("Running").message()));
  }
}

package dev.muster.operator.decide.kubeflow;

import static dev.muster.operator.decide.kubeflow.SimulatedKubeflowJob.LAUNCHER;
import static dev.muster.operator.decide.kubeflow.SimulatedKubeflowJob.WORKER_0;
import static dev.muster.operator.decide.kubeflow.SimulatedKubeflowJob.WORKER_1;
import static org.assertj.core.api.Assertions.assertThat;

import dev.muster.operator.decide.decision.JobEvent;
import java.util.Map;
import java.util.Set;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class LauncherFencingTest {
  private static final int DAY = 86_400;

  private final SimulatedKubeflowJob simulation = new SimulatedKubeflowJob();

  @Test
  void aCutThatHealsChangesNothing() throws Exception {
    simulation.run();
    for (String pod : new String[] {LAUNCHER, WORKER_0, WORKER_1}) {
      simulation.cutOff(pod);
    }
    assertWaitsFor(LAUNCHER);
    simulation.start(LAUNCHER);
    simulation.remove(LAUNCHER);
    assertThat(simulation.launcher().getSpec().getParallelism()).isNull();
    assertThat(simulation.deleting()).isEmpty();
  }

  @Test
  void aResumedJobWaitsForItsLostLauncher() throws Exception {
    simulation.run().cutOff(LAUNCHER);
    simulation.set("/runPolicy", "suspend: true").finishDeletions();
    simulation.pod(LAUNCHER).getMetadata().setDeletionTimestamp(simulation.now.toString());
    simulation.set("/runPolicy", "suspend: false").pass(DAY);
    assertThat(simulation.pods()).containsExactly(simulation.pod(LAUNCHER));
    assertThat(simulation.launcher().getSpec().getSuspend()).isTrue();
    assertWaitsFor(LAUNCHER);

    simulation.remove(LAUNCHER);
    assertThat(simulation.launcher().getSpec().getSuspend()).isFalse();
  }

  @ParameterizedTest
  @ValueSource(strings = {"evicted", "gone", "restarted"})
  void theRanksOfALostLauncherGoWithTheirWorkersBeforeTheNextTry(String fate) throws Exception {
    simulation.run().cutOff(LAUNCHER);
    switch (fate) {
      case "evicted" ->
          simulation.pod(LAUNCHER).getMetadata().setDeletionTimestamp(simulation.now.toString());
      case "gone" -> simulation.remove(LAUNCHER);
      default ->
          simulation.setStatus(
              LAUNCHER,
              "containerStatuses: [{name: l, state: {terminated: {exitCode: 255, reason: Unknown}}}]");
    }
    assertThat(simulation.settle().deleting()).contains(WORKER_0, WORKER_1);
    simulation.remove(LAUNCHER, WORKER_0);
    assertThat(simulation.launcher().getSpec().getParallelism()).isZero();
    assertThat(simulation.conditions()).endsWith("Running False MPIJobRestarting");
    simulation.remove(WORKER_1);
    assertRunsAgain();
  }

  @Test
  void aLostWorkerOfSshIsWaitedFor() throws Exception {
    loseAWorker();
    simulation.pass(DAY);
    assertThat(simulation.launcher().getSpec().getParallelism()).isZero();
    assertWaitsFor(WORKER_1);
    simulation.remove(WORKER_1);
    assertRunsAgain();
  }

  @Test
  void aLostWorkerWithAnAgentIsGivenUpOnceThatMustHaveMissedMpiexec() throws Exception {
    simulation.job.getMetadata().setAnnotations(Map.of("muster.dev/bootstrap", "agent"));
    loseAWorker();
    simulation.pass(20);
    assertThat(simulation.launcher().getSpec().getParallelism()).isZero();
    simulation.pass(10);
    assertRunsAgain();
  }

  @Test
  void aDeletedJobIsNotMadeAgainWhileItsPodRuns() throws Exception {
    simulation.run().objects.remove("Job pi-launcher");
    assertThat(simulation.settle().launcher()).isNull();
    simulation.remove(LAUNCHER, WORKER_0, WORKER_1);
    assertThat(simulation.launcher()).isNotNull();
  }

  @Test
  void aJobThatIsAppliedAgainWaitsForTheLostWorkerOfTheDeletedOne() throws Exception {
    simulation.run().cutOff(WORKER_1);
    simulation.objects.keySet().retainAll(Set.of("Pod " + WORKER_1));
    simulation.job.getMetadata().setUid("next");
    simulation.job.setStatus(null);
    assertThat(simulation.settle().objects).hasSize(1);
    assertWaitsFor(WORKER_1);
  }

  private void loseAWorker() throws Exception {
    simulation.run().cutOff(WORKER_1);
    assertThat(simulation.deleting()).as("the launcher may do without it").isEmpty();
    simulation.setStatus(
        LAUNCHER,
        "containerStatuses: [{name: l, state: {waiting: {}}, lastState: {terminated: {exitCode: 1}}}]");
    simulation.remove(LAUNCHER, WORKER_0);
  }

  private void assertRunsAgain() {
    assertThat(simulation.launcher().getSpec().getParallelism()).isOne();
    assertThat(simulation.pods()).hasSize(2).noneMatch(pod -> pod.isMarkedForDeletion());
  }

  private void assertWaitsFor(String pod) {
    assertThat(simulation.events)
        .filteredOn(event -> event.reason().equals("NodeUnreachable"))
        .map(JobEvent::message)
        .anySatisfy(message -> assertThat(message).contains(pod, "node far", "out-of-service"));
  }
}

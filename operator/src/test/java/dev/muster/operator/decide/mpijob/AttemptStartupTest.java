package dev.muster.operator.decide.mpijob;

import static dev.muster.operator.decide.SimulatedJob.LAUNCHER;
import static dev.muster.operator.decide.SimulatedJob.WORKER_0;
import static dev.muster.operator.decide.SimulatedJob.WORKER_1;
import static org.assertj.core.api.Assertions.assertThat;

import dev.muster.api.v1.MPIJobStatus;
import dev.muster.operator.decide.SimulatedJob;
import dev.muster.operator.decide.decision.Action;
import dev.muster.operator.decide.decision.Blocker;
import dev.muster.operator.decide.decision.Decision;
import dev.muster.operator.decide.decision.JobEvent;
import dev.muster.plan.Labels;
import dev.muster.pods.WorkerAllocation;
import io.fabric8.kubernetes.api.model.Pod;
import java.util.Optional;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class AttemptStartupTest {
  private final SimulatedJob simulation = new SimulatedJob("{}");

  @ParameterizedTest
  @ValueSource(ints = {0, 1, 2, 3, 4})
  void anOperatorThatDiesWhileCreatingGoesOnWithTheSameAttempt(int actionsTaken) {
    simulation.decide().actions().stream().limit(actionsTaken).forEach(simulation::perform);
    simulation.runtimeImage = "runtime:2";
    simulation.settle();

    assertThat(simulation.pods).containsOnlyKeys(LAUNCHER, WORKER_0, WORKER_1);
    assertThat(simulation.status.attempt()).isEqualTo(1);
    assertThat(simulation.status.runtimeImage()).isEqualTo("runtime:1");
    assertThat(simulation.condition("Created").holds()).isTrue();
  }

  @Test
  void theHostfileWaitsUntilTheLastAgentListens() {
    simulation.settle();
    simulation.start(LAUNCHER);
    simulation.start(WORKER_1);
    assertThat(simulation.decide().actions()).isEmpty();
    assertThat(simulation.condition("Running").message()).contains(WORKER_0);

    simulation.start(WORKER_0);
    simulation.pods.get(WORKER_0).getStatus().getContainerStatuses().getFirst().setStarted(false);
    assertThat(simulation.decide().actions()).isEmpty();

    simulation.start(WORKER_0);
    assertThat(simulation.decide().actions())
        .containsExactly(
            new Action.PublishHostfile(
                simulation.pods.get(LAUNCHER),
                "10.0.0.1:1 name=job-worker-0\n[fd00::2]:1 name=job-worker-1\n"));
  }

  @Test
  void aRunningJobCausesNoWritesAndNoPolling() {
    simulation.runAttempt();
    MPIJobStatus before = simulation.status;
    simulation.pass(3600);
    Decision decision = simulation.decide();

    assertThat(decision.status()).isEqualTo(before);
    assertThat(decision.actions()).isEmpty();
    assertThat(decision.recheck()).isEmpty();
  }

  @Test
  void aPodOfAnEarlierJobOfTheSameNameIsAwaitedAndLosesOnlyItsFinalizer() {
    SimulatedJob earlier = SimulatedJob.running("{}");
    earlier.exit(LAUNCHER, 0, "Completed", null);
    Pod leftOver = earlier.pods.get(LAUNCHER);
    leftOver.getMetadata().getOwnerReferences().getFirst().setUid("theirs");
    simulation.pods.put(LAUNCHER, leftOver);

    Decision waiting = simulation.decide();
    assertThat(waiting.actions())
        .containsExactly(new Action.RemoveFinalizer(leftOver, Labels.FINALIZER));
    waiting.actions().forEach(simulation::perform);
    assertThat(MPIJobEvents.between(null, waiting.status())).isEmpty();
    assertThat(simulation.condition("Running").message()).contains(LAUNCHER, "a deleted job");
    simulation.cutOff(LAUNCHER);
    assertThat(simulation.decide().actions()).isEmpty();
    assertThat(simulation.condition("Running").reason()).isEqualTo("NodeUnreachable");

    leftOver.getMetadata().getOwnerReferences().clear();
    assertThat(simulation.decide().actions()).contains(new Action.CreateLauncher());
    simulation.setPolicy("{suspend: true}");
    assertThat(simulation.decide().actions()).isEmpty();
  }

  @Test
  void aPullThatKeepsFailingIsOneWarning() {
    String waiting =
        "containerStatuses: [{name: worker, image: app, state: {waiting: {reason: %s}}}]";
    MPIJobStatus starting = simulation.settle().status();
    simulation.setStatus(WORKER_1, waiting.formatted("ErrImagePull"));
    MPIJobStatus first = simulation.settle().status();
    simulation.setStatus(WORKER_1, waiting.formatted("ImagePullBackOff"));

    assertThat(MPIJobEvents.between(starting, first))
        .containsExactly(
            new JobEvent(
                true,
                "ImagePullFailed",
                "Pod job-worker-1 cannot start container worker from image app (ErrImagePull)."));
    assertThat(MPIJobEvents.between(first, simulation.settle().status())).isEmpty();
  }

  @Test
  void aStartupProbeThatHasYetToPassIsNoWarning() {
    MPIJobStatus starting = simulation.settle().status();
    simulation.pods.values().forEach(pod -> pod.getSpec().setNodeName("node1"));
    simulation.pass(11);
    simulation.kubeletWarning = Optional.of("Unhealthy: Startup probe failed: connection refused");
    assertThat(MPIJobEvents.between(starting, simulation.settle().status())).isEmpty();

    simulation.kubeletWarning = Optional.of("FailedMount: no such secret");
    assertThat(MPIJobEvents.between(starting, simulation.settle().status()))
        .extracting(JobEvent::reason)
        .containsExactly("PodSetupFailed");
  }

  @Test
  void aRefusedPodStaysInTheStatusWhileCreationIsTriedAgain() {
    simulation.decide();
    Decision refused = simulation.block(Blocker.forbidden("quota"));

    assertThat(refused.recheck()).isPresent();
    assertThat(simulation.decide().actions())
        .contains(new Action.CreateWorker(0, WorkerAllocation.DEFAULT));
    assertThat(simulation.status).isEqualTo(refused.status());
  }

  @Test
  void aRefusedHostfileStaysInTheStatusAndLeavesThePodsCreated() {
    simulation.settle();
    simulation.start(LAUNCHER);
    simulation.start(WORKER_0);
    simulation.start(WORKER_1);
    simulation.decide();
    MPIJobStatus refused = simulation.block(Blocker.forbidden("webhook")).status();

    assertThat(simulation.decide().actions())
        .singleElement()
        .isInstanceOf(Action.PublishHostfile.class);
    assertThat(simulation.status).isEqualTo(refused);
    assertThat(simulation.condition("Created").holds()).isTrue();
    assertThat(simulation.condition("Running").message()).isEqualTo("webhook");
  }
}

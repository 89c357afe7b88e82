package dev.muster.operator.lifecycle;

import static dev.muster.operator.lifecycle.Scene.LAUNCHER;
import static dev.muster.operator.lifecycle.Scene.WORKER_0;
import static dev.muster.operator.lifecycle.Scene.WORKER_1;
import static org.assertj.core.api.Assertions.assertThat;

import dev.muster.api.v1.MPIJobStatus;
import dev.muster.plan.Labels;
import dev.muster.pods.WorkerAllocation;
import io.fabric8.kubernetes.api.model.Pod;
import java.util.Optional;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class StartupTest {
  private final Scene scene = new Scene("{}");

  @ParameterizedTest
  @ValueSource(ints = {0, 1, 2, 3, 4})
  void anOperatorThatDiesWhileCreatingGoesOnWithTheSameAttempt(int actionsTaken) {
    scene.decide().actions().stream().limit(actionsTaken).forEach(scene::perform);
    scene.runtimeImage = "runtime:2";
    scene.settle();

    assertThat(scene.pods).containsOnlyKeys(LAUNCHER, WORKER_0, WORKER_1);
    assertThat(scene.status.attempt()).isEqualTo(1);
    assertThat(scene.status.runtimeImage()).isEqualTo("runtime:1");
    assertThat(scene.condition("Created").holds()).isTrue();
  }

  @Test
  void theHostfileWaitsUntilTheLastAgentListens() {
    scene.settle();
    scene.start(LAUNCHER);
    scene.start(WORKER_1);
    assertThat(scene.decide().actions()).isEmpty();
    assertThat(scene.condition("Running").message()).contains(WORKER_0);

    scene.start(WORKER_0);
    scene.pods.get(WORKER_0).getStatus().getContainerStatuses().getFirst().setStarted(false);
    assertThat(scene.decide().actions()).isEmpty();

    scene.start(WORKER_0);
    assertThat(scene.decide().actions())
        .containsExactly(
            new Action.PublishHostfile(
                scene.pods.get(LAUNCHER),
                "10.0.0.1:1 name=job-worker-0\n[fd00::2]:1 name=job-worker-1\n"));
  }

  @Test
  void aRunningJobCausesNoWritesAndNoPolling() {
    scene.runAttempt();
    MPIJobStatus before = scene.status;
    scene.pass(3600);
    Verdict verdict = scene.decide();

    assertThat(verdict.status()).isEqualTo(before);
    assertThat(verdict.actions()).isEmpty();
    assertThat(verdict.recheck()).isEmpty();
  }

  @Test
  void aPodOfAnEarlierJobOfTheSameNameIsAwaitedAndOnlyLetGo() {
    Scene earlier = Scene.running("{}");
    earlier.exit(LAUNCHER, 0, "Completed", null);
    Pod stranger = earlier.pods.get(LAUNCHER);
    stranger.getMetadata().getOwnerReferences().getFirst().setUid("theirs");
    scene.pods.put(LAUNCHER, stranger);

    Verdict waiting = scene.decide();
    assertThat(waiting.actions())
        .containsExactly(new Action.ReleasePod(stranger, Labels.FINALIZER));
    waiting.actions().forEach(scene::perform);
    assertThat(Notice.between(null, waiting.status())).isEmpty();
    assertThat(scene.condition("Running").message()).contains(LAUNCHER, "a deleted job");
    scene.cutOff(LAUNCHER);
    assertThat(scene.decide().actions()).isEmpty();
    assertThat(scene.condition("Running").reason()).isEqualTo("NodeUnreachable");

    stranger.getMetadata().getOwnerReferences().clear();
    assertThat(scene.decide().actions()).contains(new Action.CreateLauncher());
    scene.setPolicy("{suspend: true}");
    assertThat(scene.decide().actions()).isEmpty();
  }

  @Test
  void aPullThatKeepsFailingIsOneWarning() {
    String waiting =
        "containerStatuses: [{name: worker, image: app, state: {waiting: {reason: %s}}}]";
    MPIJobStatus starting = scene.settle().status();
    scene.setStatus(WORKER_1, waiting.formatted("ErrImagePull"));
    MPIJobStatus first = scene.settle().status();
    scene.setStatus(WORKER_1, waiting.formatted("ImagePullBackOff"));

    assertThat(Notice.between(starting, first))
        .containsExactly(
            new Notice(
                true,
                "ImagePullFailed",
                "Pod job-worker-1 cannot start container worker from image app (ErrImagePull)."));
    assertThat(Notice.between(first, scene.settle().status())).isEmpty();
  }

  @Test
  void aStartupProbeThatHasYetToPassIsNoWarning() {
    MPIJobStatus starting = scene.settle().status();
    scene.pods.values().forEach(pod -> pod.getSpec().setNodeName("node1"));
    scene.pass(11);
    scene.kubeletWarning = Optional.of("Unhealthy: Startup probe failed: connection refused");
    assertThat(Notice.between(starting, scene.settle().status())).isEmpty();

    scene.kubeletWarning = Optional.of("FailedMount: no such secret");
    assertThat(Notice.between(starting, scene.settle().status()))
        .extracting(Notice::reason)
        .containsExactly("PodSetupFailed");
  }

  @Test
  void aRefusalStaysInTheStatusWhileCreationIsTriedAgain() {
    scene.decide();
    Verdict refused = Lifecycle.refused(1, scene.status, Refusal.forbidden("quota"), scene.now);
    scene.status = refused.status();

    assertThat(refused.recheck()).isPresent();
    assertThat(scene.decide().actions())
        .contains(new Action.CreateWorker(0, WorkerAllocation.DEFAULT));
    assertThat(scene.status).isEqualTo(refused.status());
  }

  @Test
  void aRefusedHostfileStaysInTheStatusAndLeavesThePodsCreated() {
    scene.settle();
    scene.start(WORKER_0);
    scene.start(WORKER_1);
    scene.decide();
    MPIJobStatus refused =
        Lifecycle.refused(1, scene.status, Refusal.forbidden("webhook"), scene.now).status();
    scene.status = refused;

    assertThat(scene.decide().actions()).singleElement().isInstanceOf(Action.PublishHostfile.class);
    assertThat(scene.status).isEqualTo(refused);
    assertThat(scene.condition("Created").holds()).isTrue();
    assertThat(scene.condition("Running").message()).isEqualTo("webhook");
  }
}

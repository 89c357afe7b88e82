package dev.muster.operator.lifecycle;

import static org.assertj.core.api.Assertions.assertThat;

import dev.muster.api.v1.JobWarning;
import dev.muster.api.v1.MPIJobStatus;
import dev.muster.api.v1.Phase;
import dev.muster.plan.ClusterSettings;
import dev.muster.pods.scheduling.Kueue;
import io.fabric8.kubernetes.api.model.Pod;
import io.fabric8.kubernetes.api.model.PodConditionBuilder;
import io.fabric8.kubernetes.api.model.PodSchedulingGate;
import java.util.List;
import java.util.Optional;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class QueueTest {
  private static final String GATE = "kueue.x-k8s.io/admission";

  @ParameterizedTest
  @CsvSource({
    "DisruptionTarget, True, PreemptionByScheduler, Restarting, Preempted",
    "TerminationTarget, True, WorkloadEvictedDueToPreempted, Restarting, Preempted",
    "TerminationTarget, True, WorkloadEvictedDueToPodsReadyTimeout, Restarting, Preempted",
    "Ready, False, Evict, Restarting, Preempted",
    "TerminationTarget, True, WorkloadEvictedDueToDeactivated, Failed, Evicted",
    "TerminationTarget, True, WorkloadDeleted, Failed, Evicted",
    "DisruptionTarget, True, EvictionByEvictionAPI, Failed, Evicted",
    "DisruptionTarget, True, DeletionByPodGC, Failed, NodeLost"
  })
  void onlyAPreemptionIsFree(
      String type, String status, String why, String condition, String reason) {
    Scene scene = Scene.running("{backoffLimit: 0}");
    disrupt(scene, Scene.WORKER_0, type, status, why);
    scene.report("RankFailed", 1); // A rank on the other worker misses its peer.
    if (!reason.equals("Preempted")) {
      scene.start(Scene.LAUNCHER);
    }
    scene.settle();

    assertThat(scene.condition(condition).reason()).isEqualTo(reason);
    assertThat(scene.status.failure().pod()).isEqualTo(Scene.WORKER_0);
    assertThat(scene.status.restarts()).isZero();
  }

  @Test
  void aPreemptedPodThatIsAlreadyGoneIsKnownByItsEvent() {
    Scene scene = Scene.running("{}");
    scene.pods.remove(Scene.WORKER_1);
    scene.preemptionEvent = Optional.of("by pod 123");
    scene.settle();
    assertThat(scene.status.failure().message())
        .isEqualTo("Pod job-worker-1 was preempted: by pod 123");

    scene.finishDeletions();
    scene.pass(5);
    scene.runAttempt();
    assertThat(scene.status)
        .extracting(MPIJobStatus::attempt, MPIJobStatus::restarts)
        .containsExactly(2, 0);
  }

  @Test
  void aScriptThatExitsWithZeroWhenItsRanksArePreemptedHasNotSucceeded() {
    Scene scene = Scene.running("{}");
    disrupt(scene, Scene.LAUNCHER, "DisruptionTarget", "True", "PreemptionByScheduler");
    scene.exit(Scene.LAUNCHER, 0, "Completed", "{\"version\":1,\"reason\":\"Interrupted\"}");
    scene.settle();

    assertThat(scene.status.phase()).isEqualTo(Phase.RESTARTING);
  }

  @Test
  void theWaitInKueueDoesNotCountTowardsTheDeadline() {
    Scene scene = Scene.inKueue("{activeDeadlineSeconds: 60}");
    scene.decide().actions().forEach(scene::perform);
    for (Pod pod : scene.pods.values()) {
      pod.getMetadata().getLabels().put(Kueue.MANAGED, "true");
      pod.getSpec().setSchedulingGates(List.of(new PodSchedulingGate(GATE)));
    }
    scene.settle();
    scene.pass(1000);
    scene.settle();
    assertThat(scene.condition("Running").reason()).isEqualTo("Queued");
    assertThat(scene.condition("Running").message()).contains("workload job-ours-1");

    scene.pods.values().forEach(pod -> pod.getSpec().setSchedulingGates(List.of()));
    scene.runAttempt();
    assertThat(scene.status.warnings()).isNull();
    assertThat(scene.settle().recheck()).contains(scene.now.plusSeconds(60));

    disrupt(scene, Scene.WORKER_0, "TerminationTarget", "True", "WorkloadEvictedDueToPreempted");
    scene.settle();
    assertThat(scene.status.startTime()).isNull();
  }

  @Test
  void aPodThatKueueHoldsOnALostNodeIsReleasedAfterTheLease() {
    Scene scene = Scene.running("{}");
    Pod held = scene.pods.get(Scene.WORKER_0);
    held.addFinalizer(Kueue.MANAGED);
    scene.setPolicy("{suspend: true}");
    scene.settle();
    held.getMetadata().setDeletionGracePeriodSeconds(0L);

    scene.pass(59);
    scene.settle();
    assertThat(held.getFinalizers()).isNotEmpty();
    scene.pass(1);
    scene.settle();
    assertThat(held.getFinalizers()).isEmpty();
  }

  @Test
  void whatNoQueueHeedsIsAWarning() {
    Scene scene = Scene.inKueue("{schedulingPolicy: {queue: q}}");
    scene.runAttempt();

    assertThat(scene.status.warnings())
        .extracting(JobWarning::reason)
        .containsExactly("QueueIgnored", "NoGangScheduler");
  }

  @Test
  void companionsComeBeforeThePodsAndGoAfterThem() {
    Scene scene = new Scene("{}");
    scene.settings = new ClusterSettings(Optional.of("volcano"), true, List.of());
    assertThat(scene.decide().actions().subList(0, 2)).hasOnlyElementsOfType(Action.Create.class);
    scene.runAttempt();

    scene.setPolicy("{suspend: true}");
    scene.settle();
    assertThat(scene.companions).containsOnlyKeys("PodGroup", "NetworkPolicy");
    scene.finishDeletions();
    scene.settle();
    assertThat(scene.companions).isEmpty();

    scene.setPolicy("{schedulingPolicy: {queue: night}}");
    scene.runAttempt();
    assertThat(scene.companions.get("PodGroup").<String>get("spec", "queue")).isEqualTo("night");

    scene.companions.get("NetworkPolicy").getMetadata().setOwnerReferences(List.of());
    scene.exit(Scene.LAUNCHER, 0, "Completed", null);
    scene.settle();
    scene.finishDeletions();
    assertThat(scene.settle().recheck()).isEmpty();
    assertThat(scene.companions).as("what is someone else's").containsOnlyKeys("NetworkPolicy");
  }

  private static void disrupt(Scene scene, String name, String type, String status, String reason) {
    Pod pod = scene.pods.get(name);
    pod.getStatus()
        .setConditions(
            List.of(
                new PodConditionBuilder()
                    .withType(type)
                    .withStatus(status)
                    .withReason(reason)
                    .build()));
    scene.perform(new Action.DeletePod(pod));
  }
}

package dev.muster.operator.decide.mpijob;

import static org.assertj.core.api.Assertions.assertThat;

import dev.muster.api.v1.JobWarning;
import dev.muster.api.v1.MPIJobStatus;
import dev.muster.api.v1.Phase;
import dev.muster.operator.decide.SimulatedJob;
import dev.muster.operator.decide.decision.Action;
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
    "DisruptionTarget, True, EvictionByEvictionAPI, Restarting, Evicted",
    "DisruptionTarget, True, DeletionByPodGC, Restarting, NodeLost"
  })
  void onlyAPreemptionOrADisruptionSpendsNoRestart(
      String type, String status, String why, String condition, String reason) {
    SimulatedJob simulation = SimulatedJob.running("{backoffLimit: 0}");
    disrupt(simulation, SimulatedJob.WORKER_0, type, status, why);
    simulation.failWithDiagnosis("RankFailed", 1); // A rank on the other worker misses its peer.
    if (!reason.equals("Preempted")) {
      simulation.start(SimulatedJob.LAUNCHER);
    }
    simulation.settle();

    assertThat(simulation.condition(condition).reason()).isEqualTo(reason);
    assertThat(simulation.status.failure().pod()).isEqualTo(SimulatedJob.WORKER_0);
    assertThat(simulation.status.restarts()).isZero();
  }

  @Test
  void aPreemptedPodThatIsAlreadyGoneIsKnownByItsEvent() {
    SimulatedJob simulation = SimulatedJob.running("{}");
    simulation.pods.remove(SimulatedJob.WORKER_1);
    simulation.preemptionEvent = Optional.of("by pod 123");
    simulation.settle();
    assertThat(simulation.status.failure().message())
        .isEqualTo("Pod job-worker-1 was preempted: by pod 123");

    simulation.finishDeletions();
    simulation.pass(5);
    simulation.runAttempt();
    assertThat(simulation.status)
        .extracting(MPIJobStatus::attempt, MPIJobStatus::restarts)
        .containsExactly(2, 0);
  }

  @Test
  void aScriptThatExitsWithZeroWhenItsRanksArePreemptedHasNotSucceeded() {
    SimulatedJob simulation = SimulatedJob.running("{}");
    disrupt(simulation, SimulatedJob.LAUNCHER, "DisruptionTarget", "True", "PreemptionByScheduler");
    simulation.exit(
        SimulatedJob.LAUNCHER, 0, "Completed", "{\"version\":1,\"reason\":\"Interrupted\"}");
    simulation.settle();

    assertThat(simulation.status.phase()).isEqualTo(Phase.RESTARTING);
  }

  @Test
  void theWaitInKueueDoesNotCountTowardsTheDeadline() {
    SimulatedJob simulation = SimulatedJob.inKueue("{activeDeadlineSeconds: 60}");
    simulation.decide().actions().forEach(simulation::perform);
    for (Pod pod : simulation.pods.values()) {
      pod.getMetadata().getLabels().put(Kueue.MANAGED, "true");
      pod.getSpec().setSchedulingGates(List.of(new PodSchedulingGate(GATE)));
    }
    simulation.settle();
    simulation.pass(1000);
    simulation.settle();
    assertThat(simulation.condition("Running").reason()).isEqualTo("Queued");
    assertThat(simulation.condition("Running").message()).contains("workload job-ours-1");

    simulation.pods.values().forEach(pod -> pod.getSpec().setSchedulingGates(List.of()));
    simulation.runAttempt();
    assertThat(simulation.status.warnings()).isNull();
    assertThat(simulation.settle().recheck()).contains(simulation.now.plusSeconds(60));

    disrupt(
        simulation,
        SimulatedJob.WORKER_0,
        "TerminationTarget",
        "True",
        "WorkloadEvictedDueToPreempted");
    simulation.settle();
    assertThat(simulation.status.startTime()).isNull();
  }

  @Test
  void aPodThatKueueHoldsOnALostNodeIsReleasedOnceItsKubeletIsOverdue() {
    SimulatedJob simulation = SimulatedJob.running("{}");
    Pod held = simulation.pods.get(SimulatedJob.WORKER_0);
    held.addFinalizer(Kueue.MANAGED);
    simulation.setPolicy("{suspend: true}");
    simulation.settle();
    held.getMetadata().setDeletionGracePeriodSeconds(0L);

    simulation.pass(59);
    simulation.settle();
    assertThat(held.getFinalizers()).isNotEmpty();
    simulation.pass(1);
    simulation.settle();
    assertThat(held.getFinalizers()).isEmpty();
  }

  @Test
  void queueSettingsThatHaveNoEffectAreWarnings() {
    SimulatedJob simulation = SimulatedJob.inKueue("{schedulingPolicy: {queue: q}}");
    simulation.runAttempt();

    assertThat(simulation.status.warnings())
        .extracting(JobWarning::reason)
        .containsExactly("QueueIgnored", "NoGangScheduler");
  }

  @Test
  void auxiliaryObjectsComeBeforeThePodsAndGoAfterThem() {
    SimulatedJob simulation = new SimulatedJob("{}");
    simulation.settings = new ClusterSettings(Optional.of("volcano"), true, List.of());
    assertThat(simulation.decide().actions().subList(0, 2))
        .hasOnlyElementsOfType(Action.Create.class);
    simulation.runAttempt();

    simulation.setPolicy("{suspend: true}");
    simulation.settle();
    assertThat(simulation.auxiliaryObjects).containsOnlyKeys("PodGroup", "NetworkPolicy");
    simulation.finishDeletions();
    simulation.settle();
    assertThat(simulation.auxiliaryObjects).isEmpty();

    simulation.setPolicy("{schedulingPolicy: {queue: night}}");
    simulation.runAttempt();
    assertThat(simulation.auxiliaryObjects.get("PodGroup").<String>get("spec", "queue"))
        .isEqualTo("night");

    simulation.auxiliaryObjects.get("NetworkPolicy").getMetadata().setOwnerReferences(List.of());
    simulation.exit(SimulatedJob.LAUNCHER, 0, "Completed", null);
    simulation.settle();
    simulation.finishDeletions();
    assertThat(simulation.settle().recheck()).isEmpty();
    assertThat(simulation.auxiliaryObjects)
        .as("what is someone else's")
        .containsOnlyKeys("NetworkPolicy");
  }

  private static void disrupt(
      SimulatedJob simulation, String name, String type, String status, String reason) {
    Pod pod = simulation.pods.get(name);
    pod.getStatus()
        .setConditions(
            List.of(
                new PodConditionBuilder()
                    .withType(type)
                    .withStatus(status)
                    .withReason(reason)
                    .build()));
    simulation.perform(new Action.DeletePod(pod));
  }
}

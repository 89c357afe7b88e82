package dev.muster.operator.decide.kubeflow;

import static dev.muster.operator.decide.kubeflow.SimulatedKubeflowJob.LAUNCHER;
import static dev.muster.operator.decide.kubeflow.SimulatedKubeflowJob.WORKER_0;
import static dev.muster.operator.decide.kubeflow.SimulatedKubeflowJob.WORKER_1;
import static org.assertj.core.api.Assertions.assertThat;

import dev.muster.operator.decide.decision.Action;
import dev.muster.operator.decide.decision.JobEvent;
import dev.muster.plan.ClusterSettings;
import dev.muster.plan.Labels;
import dev.muster.pods.template.HostfileVolume;
import io.fabric8.kubernetes.api.model.ConfigMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class KubeflowLifecycleTest {
  private static final String CREATED = "Created True MPIJobCreated";
  private static final String COMPLETE =
      "{completionTime: '2030-01-01T00:00:07Z', conditions: [{type: Complete, status: 'True'}]}";
  private static final String GAVE_UP =
      "{failed: 2, conditions: [{type: Failed, status: 'True', reason: BackoffLimitExceeded,"
          + " message: gave up}]}";
  private static final String WORKER = "/mpiReplicaSpecs/Worker";

  private final SimulatedKubeflowJob simulation = new SimulatedKubeflowJob();

  @Test
  void jobRunsAndSucceedsOnceWithKubeflowsConditionsAndEvents() throws Exception {
    simulation.set("/runPolicy", "ttlSecondsAfterFinished: 0").run();
    assertThat(simulation.conditions()).containsExactly(CREATED, "Running True MPIJobRunning");
    assertThat(simulation.counts()).isEqualTo("{Launcher:{active:1},Worker:{active:2}}");
    assertThat(simulation.launcher().getSpec().getTtlSecondsAfterFinished()).isNull();

    simulation.endLauncher(COMPLETE);
    assertThat(simulation.conditions())
        .containsExactly(CREATED, "Running False MPIJobRunning", "Succeeded True MPIJobSucceeded");
    assertThat(simulation.counts()).isEqualTo("{Launcher:{succeeded:1},Worker:{}}");
    assertThat(simulation.job.getStatus().completionTime()).isEqualTo("2030-01-01T00:00:07Z");
    assertThat(simulation.launcher().getSpec().getTtlSecondsAfterFinished()).isZero();
    assertThat(simulation.events)
        .map(JobEvent::reason)
        .containsExactly("MPIJobCreated", "MPIJobRunning", "MPIJobSucceeded");

    var finished = simulation.job.getStatus();
    simulation.objects.clear();
    assertThat(simulation.settle().objects).isEmpty();
    assertThat(simulation.job.getStatus()).isEqualTo(finished);
  }

  @ParameterizedTest
  @CsvSource({"None, 0, true", "Running, 1, false", "All, 2, false"})
  void cleanUpFollowsThePolicyAndSparesTheLauncher(String policy, int deleted, boolean keepsGroup)
      throws Exception {
    simulation.settings = new ClusterSettings(Optional.of("volcano"), false, List.of());
    simulation.set("/runPolicy", "cleanPodPolicy: " + policy).run();
    simulation.setStatus(WORKER_1, "phase: Failed");
    simulation.setStatus(LAUNCHER, "{phase: Failed, reason: Why, message: because}");
    assertThat(simulation.objects).containsKey("PodGroup pi");
    simulation.endLauncher(GAVE_UP);
    assertThat(simulation.conditions()).endsWith("Failed True BackoffLimitExceeded/Why");
    assertThat(simulation.job.getStatus().conditions().getLast().message())
        .isEqualTo("gave up: because");
    assertThat(simulation.counts()).isEqualTo("{Launcher:{failed:2},Worker:{}}");
    assertThat(simulation.deleting()).isEqualTo(List.of(WORKER_0, WORKER_1).subList(0, deleted));
    assertThat(simulation.objects.containsKey("PodGroup pi")).isEqualTo(keepsGroup);
  }

  @ParameterizedTest
  @CsvSource({"counted, true", "uncounted, true", "running, false", "interrupted, false"})
  void launcherThatIsDeletedUnseenIsHeldUntilItsResultIsStored(String state, boolean succeeded)
      throws Exception {
    assertThat(simulation.run().launcher().getFinalizers()).containsExactly(Labels.FINALIZER);
    simulation.launcher().getMetadata().setDeletionTimestamp(simulation.now.toString());
    if (state.equals("interrupted")) {
      simulation.pod(LAUNCHER).getMetadata().setDeletionTimestamp(simulation.now.toString());
    }
    switch (state) {
      case "counted" -> simulation.endLauncher(COMPLETE);
      case "running" -> simulation.settle();
      default -> simulation.setStatus(LAUNCHER, "phase: Succeeded");
    }
    assertThat(simulation.job.getStatus().holds("Succeeded")).isEqualTo(succeeded);
    assertThat(simulation.job.getStatus().completionTime() != null).isEqualTo(succeeded);
    assertThat(simulation.launcher().getFinalizers()).isEmpty();
  }

  @Test
  void launcherIsHeldOnlyWhileItMayRun() throws Exception {
    simulation.run().launcher().removeFinalizer(Labels.FINALIZER);
    assertThat(simulation.settle().launcher().getFinalizers()).containsExactly(Labels.FINALIZER);
    assertThat(simulation.set("/runPolicy", "suspend: true").launcher().getFinalizers()).isEmpty();
  }

  @Test
  void launcherOfADeletedJobOfTheSameNameLosesItsFinalizer() throws Exception {
    simulation.run().launcher().getMetadata().getOwnerReferences().getFirst().setUid("the earlier");
    simulation.decide().decision().actions().forEach(simulation::perform);
    assertThat(simulation.launcher().getFinalizers()).isEmpty();
  }

  @Test
  void evictionFailsTheJobButNothingIsCleanedUntilTheLauncherEnds() throws Exception {
    simulation.set("/runPolicy", "cleanPodPolicy: All").run();
    simulation.setStatus(WORKER_1, "{phase: Failed, reason: Evicted}");
    assertThat(simulation.conditions()).endsWith("Failed True MPIJobEvicted");
    assertThat(simulation.job.getStatus().completionTime()).isNull();
    assertThat(simulation.deleting()).isEmpty();
    simulation.endLauncher(GAVE_UP);
    assertThat(simulation.job.getStatus().completionTime()).isNotNull();
    assertThat(simulation.deleting()).containsExactly(WORKER_0, WORKER_1);
  }

  @Test
  void workersFollowTheirNumberAndTheScriptListsThoseThatRun() throws Exception {
    simulation.run().objects.remove("Pod " + WORKER_0);
    assertThat(simulation.settle().pod(WORKER_0)).isNotNull();
    assertThat(files().get("discover_hosts.sh"))
        .isEqualTo("#!/bin/sh\necho pi-worker-1.pi.ns.svc\n");
    simulation.set(WORKER, "replicas: 1");
    assertThat(simulation.deleting()).containsExactly(WORKER_1);
    assertThat(files().get("hostfile")).isEqualTo("pi-worker-0.pi.ns.svc:1\n");
  }

  private Map<String, String> files() {
    return ((ConfigMap) simulation.objects.get("ConfigMap pi-config")).getData();
  }

  @Test
  void launcherWaitsForReadyWorkersIfAskedTo() throws Exception {
    simulation.set("", "launcherCreationPolicy: WaitForWorkersReady").start(WORKER_0);
    simulation.setStatus(WORKER_1, "phase: Running");
    assertThat(simulation.launcher()).isNull();
    simulation.start(WORKER_1);
    assertThat(simulation.launcher()).isNotNull();
  }

  @Test
  void queueSuspendsEditsAndResumesWithNoTwoRunsAtOnce() throws Exception {
    simulation.job.getMetadata().setLabels(Map.of("kueue.x-k8s.io/queue-name", "q"));
    simulation.set("/runPolicy", "suspend: true");
    assertThat(simulation.objects)
        .containsOnlyKeys("ConfigMap pi-config", "Job pi-launcher", "Secret pi-ssh", "Service pi");
    assertThat(simulation.job.getStatus().startTime()).isNull();
    simulation.set("/runPolicy", "suspend: false").run().set("/runPolicy", "suspend: true");
    assertThat(simulation.conditions())
        .containsExactly(
            CREATED, "Suspended True MPIJobSuspended", "Running False MPIJobSuspended");
    assertThat(simulation.launcher().getSpec().getSuspend()).isTrue();
    simulation.finishDeletions();
    assertThat(simulation.counts()).isEqualTo("{Launcher:{active:1},Worker:{}}");

    simulation.now = simulation.now.plusSeconds(100);
    simulation.set("/mpiReplicaSpecs/Launcher/template/spec", "nodeSelector: {pool: b}");
    simulation.set("/runPolicy", "suspend: false");
    assertThat(simulation.pods()).containsExactly(simulation.pod(LAUNCHER));
    assertThat(simulation.deleting()).as("that is the Job's to do").isEmpty();
    simulation.pod(LAUNCHER).getMetadata().setDeletionTimestamp(simulation.now.toString());
    simulation.finishDeletions();
    assertThat(simulation.pods())
        .hasSize(2)
        .allMatch(pod -> pod.getMetadata().getLabels().size() == 4);
    assertThat(simulation.launcher().getSpec().getSuspend()).isFalse();
    assertThat(simulation.launcher().getSpec().getTemplate().getSpec().getNodeSelector())
        .containsEntry("pool", "b");
    assertThat(simulation.conditions()).endsWith("Suspended False MPIJobResumed");
    assertThat(simulation.job.getStatus().startTime()).isEqualTo(simulation.now.toString());
  }

  @Test
  void launcherThatEndsAsItIsSuspendedIsNotRunAgain() throws Exception {
    simulation.run().set("/runPolicy", "suspend: true").endLauncher(COMPLETE);
    simulation.set("/runPolicy", "suspend: false").finishDeletions();
    assertThat(simulation.conditions()).endsWith("Succeeded True MPIJobSucceeded");
    assertThat(simulation.pod(WORKER_0)).isNull();
  }

  @Test
  void runningJobIsTakenOverUntouchedEvenWithNoStatusOrALateAnnotation() throws Exception {
    simulation.run().taken.clear();
    simulation.job.setStatus(null);
    simulation.job.getMetadata().setAnnotations(Map.of("muster.dev/bootstrap", "agent"));
    assertThat(simulation.settle().taken).isEmpty();
    assertThat(simulation.conditions()).endsWith("Running True MPIJobRunning");
    simulation.objects.remove("Pod " + WORKER_0);
    assertThat(simulation.settle().pod(WORKER_0).getSpec().getInitContainers()).isEmpty();
  }

  @Test
  void editingARunningJobDoesNotBypassTheHostNetworkPolicy() throws Exception {
    simulation.run().set(WORKER + "/template/spec", "hostNetwork: true").set(WORKER, "replicas: 3");
    assertThat(simulation.pod("pi-worker-2")).isNull();
    assertThat(simulation.events).map(JobEvent::reason).endsWith("HostNetworkForbidden");
  }

  @Test
  void agentsLauncherGetsItsHostsAndItsDiagnosisOutlivesItsPod() throws Exception {
    simulation.job.getMetadata().setAnnotations(Map.of("muster.dev/bootstrap", "agent"));
    simulation.run();
    assertThat(
            simulation.pod(LAUNCHER).getMetadata().getAnnotations().get(HostfileVolume.ANNOTATION))
        .isEqualTo("10.0.0.1:1 name=pi-worker-0\n10.0.0.1:1 name=pi-worker-1\n");
    simulation.setStatus(
        LAUNCHER,
        """
        containerStatuses:
          - state: {terminated: {message: '{"version":1,"reason":"Interrupted","message":"x"}'}}
            lastState: {terminated: {message: '{"version":1,"reason":"RankFailed","message":"why"}'}}
        """);
    assertThat(simulation.events).contains(new JobEvent(true, "RankFailed", "why"));
    simulation.objects.remove("Pod " + LAUNCHER);
    simulation.endLauncher(GAVE_UP);
    assertThat(simulation.conditions()).endsWith("Failed True BackoffLimitExceeded/RankFailed");
  }

  @Test
  void diagnosisThatOnlyTheWatchSawEndsTheJobToo() throws Exception {
    simulation.job.getMetadata().setAnnotations(Map.of("muster.dev/bootstrap", "agent"));
    simulation.run();
    for (String reason : List.of("RankFailed", "Interrupted")) {
      simulation.setStatusUnseen(
          LAUNCHER,
          "containerStatuses: [{state: {terminated: {message: '{\"version\":1,\"reason\":\"%s\"}'}}}]"
              .formatted(reason));
      simulation.diagnosisCache.record(simulation.pod(LAUNCHER));
    }
    simulation.objects.remove("Pod " + LAUNCHER);
    simulation.endLauncher(GAVE_UP);
    assertThat(simulation.conditions()).endsWith("Failed True BackoffLimitExceeded/RankFailed");
  }

  @Test
  void launchersPodIsHeldUntilItsDiagnosisIsOnItsJob() throws Exception {
    simulation.job.getMetadata().setAnnotations(Map.of("muster.dev/bootstrap", "agent"));
    assertThat(simulation.run().pod(LAUNCHER).getFinalizers()).containsExactly(Labels.FINALIZER);
    simulation.taken.clear();
    simulation.setStatus(
        LAUNCHER,
        "{phase: Failed, containerStatuses: [{state: {terminated: {message: '{\"version\":1,\"reason\":\"RankFailed\"}'}}}]}");
    assertThat(simulation.taken)
        .hasExactlyElementsOfTypes(Action.Update.class, Action.RemoveFinalizer.class);
  }

  @Test
  void anotherOperatorsJobCanNeitherExpireUnseenNorReplaceAPodThatRuns() throws Exception {
    simulation.run().launcher().getSpec().setTtlSecondsAfterFinished(60);
    simulation.launcher().getSpec().setPodReplacementPolicy("TerminatingOrFailed");
    assertThat(simulation.settle().launcher().getSpec().getTtlSecondsAfterFinished()).isNull();
    assertThat(simulation.launcher().getSpec().getPodReplacementPolicy()).isEqualTo("Failed");
  }

  @ParameterizedTest
  @CsvSource({"kustomize.toolkit.fluxcd.io/name, 2", "team, 0"})
  void timeToLiveDeletesTheWorkersOfAJobThatGitOpsTracks(String label, int deleted)
      throws Exception {
    simulation.job.getMetadata().setLabels(Map.of(label, "a"));
    simulation.set("/runPolicy", "ttlSecondsAfterFinished: 60").run().endLauncher(COMPLETE);
    simulation.pass(66);
    assertThat(simulation.deleting()).isEmpty();
    simulation.pass(1);
    assertThat(simulation.deleting()).hasSize(deleted);
  }

  @Test
  void messageIsCutAtAWholeCharacter() {
    assertThat(KubeflowEvents.truncate("a" + "é".repeat(600))).isEqualTo("a" + "é".repeat(511));
  }
}

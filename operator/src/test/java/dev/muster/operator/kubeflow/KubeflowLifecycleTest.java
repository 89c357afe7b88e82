package dev.muster.operator.kubeflow;

import static dev.muster.operator.kubeflow.KubeflowScene.LAUNCHER;
import static dev.muster.operator.kubeflow.KubeflowScene.WORKER_0;
import static dev.muster.operator.kubeflow.KubeflowScene.WORKER_1;
import static org.assertj.core.api.Assertions.assertThat;

import dev.muster.operator.lifecycle.Action;
import dev.muster.operator.lifecycle.Notice;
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

  private final KubeflowScene scene = new KubeflowScene();

  @Test
  void jobRunsAndSucceedsOnceInKubeflowsWords() throws Exception {
    scene.set("/runPolicy", "ttlSecondsAfterFinished: 0").run();
    assertThat(scene.conditions()).containsExactly(CREATED, "Running True MPIJobRunning");
    assertThat(scene.counts()).isEqualTo("{Launcher:{active:1},Worker:{active:2}}");
    assertThat(scene.launcher().getSpec().getTtlSecondsAfterFinished()).isNull();

    scene.endLauncher(COMPLETE);
    assertThat(scene.conditions())
        .containsExactly(CREATED, "Running False MPIJobRunning", "Succeeded True MPIJobSucceeded");
    assertThat(scene.counts()).isEqualTo("{Launcher:{succeeded:1},Worker:{}}");
    assertThat(scene.job.getStatus().completionTime()).isEqualTo("2030-01-01T00:00:07Z");
    assertThat(scene.launcher().getSpec().getTtlSecondsAfterFinished()).isZero();
    assertThat(scene.events)
        .map(Notice::reason)
        .containsExactly("MPIJobCreated", "MPIJobRunning", "MPIJobSucceeded");

    var finished = scene.job.getStatus();
    scene.objects.clear();
    assertThat(scene.settle().objects).isEmpty();
    assertThat(scene.job.getStatus()).isEqualTo(finished);
  }

  @ParameterizedTest
  @CsvSource({"None, 0, true", "Running, 1, false", "All, 2, false"})
  void cleanUpFollowsThePolicyAndSparesTheLauncher(String policy, int deleted, boolean keepsGroup)
      throws Exception {
    scene.settings = new ClusterSettings(Optional.of("volcano"), false, List.of());
    scene.set("/runPolicy", "cleanPodPolicy: " + policy).run();
    scene.setStatus(WORKER_1, "phase: Failed");
    scene.setStatus(LAUNCHER, "{phase: Failed, reason: Why, message: because}");
    assertThat(scene.objects).containsKey("PodGroup pi");
    scene.endLauncher(GAVE_UP);
    assertThat(scene.conditions()).endsWith("Failed True BackoffLimitExceeded/Why");
    assertThat(scene.job.getStatus().conditions().getLast().message())
        .isEqualTo("gave up: because");
    assertThat(scene.counts()).isEqualTo("{Launcher:{failed:2},Worker:{}}");
    assertThat(scene.deleting()).isEqualTo(List.of(WORKER_0, WORKER_1).subList(0, deleted));
    assertThat(scene.objects.containsKey("PodGroup pi")).isEqualTo(keepsGroup);
  }

  @ParameterizedTest
  @CsvSource({"counted, true", "uncounted, true", "running, false", "interrupted, false"})
  void launcherThatIsDeletedUnseenIsHeldUntilItsResultIsStored(String state, boolean succeeded)
      throws Exception {
    assertThat(scene.run().launcher().getFinalizers()).containsExactly(Labels.FINALIZER);
    scene.launcher().getMetadata().setDeletionTimestamp(scene.now.toString());
    if (state.equals("interrupted")) {
      scene.pod(LAUNCHER).getMetadata().setDeletionTimestamp(scene.now.toString());
    }
    switch (state) {
      case "counted" -> scene.endLauncher(COMPLETE);
      case "running" -> scene.settle();
      default -> scene.setStatus(LAUNCHER, "phase: Succeeded");
    }
    assertThat(scene.job.getStatus().holds("Succeeded")).isEqualTo(succeeded);
    assertThat(scene.job.getStatus().completionTime() != null).isEqualTo(succeeded);
    assertThat(scene.launcher().getFinalizers()).isEmpty();
  }

  @Test
  void launcherIsHeldOnlyWhileItMayRun() throws Exception {
    scene.run().launcher().removeFinalizer(Labels.FINALIZER);
    assertThat(scene.settle().launcher().getFinalizers()).containsExactly(Labels.FINALIZER);
    assertThat(scene.set("/runPolicy", "suspend: true").launcher().getFinalizers()).isEmpty();
  }

  @Test
  void launcherOfADeletedJobOfTheSameNameIsLetGo() throws Exception {
    scene.run().launcher().getMetadata().getOwnerReferences().getFirst().setUid("the earlier");
    scene.decide().verdict().actions().forEach(scene::perform);
    assertThat(scene.launcher().getFinalizers()).isEmpty();
  }

  @Test
  void evictionFailsTheJobButNothingIsCleanedUntilTheLauncherEnds() throws Exception {
    scene.set("/runPolicy", "cleanPodPolicy: All").run();
    scene.setStatus(WORKER_1, "{phase: Failed, reason: Evicted}");
    assertThat(scene.conditions()).endsWith("Failed True MPIJobEvicted");
    assertThat(scene.job.getStatus().completionTime()).isNull();
    assertThat(scene.deleting()).isEmpty();
    scene.endLauncher(GAVE_UP);
    assertThat(scene.job.getStatus().completionTime()).isNotNull();
    assertThat(scene.deleting()).containsExactly(WORKER_0, WORKER_1);
  }

  @Test
  void workersFollowTheirNumberAndTheScriptListsThoseThatRun() throws Exception {
    scene.run().objects.remove("Pod " + WORKER_0);
    assertThat(scene.settle().pod(WORKER_0)).isNotNull();
    assertThat(files().get("discover_hosts.sh"))
        .isEqualTo("#!/bin/sh\necho pi-worker-1.pi.ns.svc\n");
    scene.set(WORKER, "replicas: 1");
    assertThat(scene.deleting()).containsExactly(WORKER_1);
    assertThat(files().get("hostfile")).isEqualTo("pi-worker-0.pi.ns.svc:1\n");
  }

  private Map<String, String> files() {
    return ((ConfigMap) scene.objects.get("ConfigMap pi-config")).getData();
  }

  @Test
  void launcherWaitsForReadyWorkersIfAskedTo() throws Exception {
    scene.set("", "launcherCreationPolicy: WaitForWorkersReady").start(WORKER_0);
    scene.setStatus(WORKER_1, "phase: Running");
    assertThat(scene.launcher()).isNull();
    scene.start(WORKER_1);
    assertThat(scene.launcher()).isNotNull();
  }

  @Test
  void queueSuspendsEditsAndResumesWithNoTwoRunsAtOnce() throws Exception {
    scene.job.getMetadata().setLabels(Map.of("kueue.x-k8s.io/queue-name", "q"));
    scene.set("/runPolicy", "suspend: true");
    assertThat(scene.objects)
        .containsOnlyKeys("ConfigMap pi-config", "Job pi-launcher", "Secret pi-ssh", "Service pi");
    assertThat(scene.job.getStatus().startTime()).isNull();
    scene.set("/runPolicy", "suspend: false").run().set("/runPolicy", "suspend: true");
    assertThat(scene.conditions())
        .containsExactly(
            CREATED, "Suspended True MPIJobSuspended", "Running False MPIJobSuspended");
    assertThat(scene.launcher().getSpec().getSuspend()).isTrue();
    scene.finishDeletions();
    assertThat(scene.counts()).isEqualTo("{Launcher:{active:1},Worker:{}}");

    scene.now = scene.now.plusSeconds(100);
    scene.set("/mpiReplicaSpecs/Launcher/template/spec", "nodeSelector: {pool: b}");
    scene.set("/runPolicy", "suspend: false");
    assertThat(scene.pods()).containsExactly(scene.pod(LAUNCHER));
    assertThat(scene.deleting()).as("that is the Job's to do").isEmpty();
    scene.pod(LAUNCHER).getMetadata().setDeletionTimestamp(scene.now.toString());
    scene.finishDeletions();
    assertThat(scene.pods()).hasSize(2).allMatch(pod -> pod.getMetadata().getLabels().size() == 4);
    assertThat(scene.launcher().getSpec().getSuspend()).isFalse();
    assertThat(scene.launcher().getSpec().getTemplate().getSpec().getNodeSelector())
        .containsEntry("pool", "b");
    assertThat(scene.conditions()).endsWith("Suspended False MPIJobResumed");
    assertThat(scene.job.getStatus().startTime()).isEqualTo(scene.now.toString());
  }

  @Test
  void launcherThatEndsAsItIsSuspendedIsNotRunAgain() throws Exception {
    scene.run().set("/runPolicy", "suspend: true").endLauncher(COMPLETE);
    scene.set("/runPolicy", "suspend: false").finishDeletions();
    assertThat(scene.conditions()).endsWith("Succeeded True MPIJobSucceeded");
    assertThat(scene.pod(WORKER_0)).isNull();
  }

  @Test
  void runningJobIsTakenOverUntouchedEvenWithNoStatusOrALateAnnotation() throws Exception {
    scene.run().taken.clear();
    scene.job.setStatus(null);
    scene.job.getMetadata().setAnnotations(Map.of("muster.dev/bootstrap", "agent"));
    assertThat(scene.settle().taken).isEmpty();
    assertThat(scene.conditions()).endsWith("Running True MPIJobRunning");
    scene.objects.remove("Pod " + WORKER_0);
    assertThat(scene.settle().pod(WORKER_0).getSpec().getInitContainers()).isEmpty();
  }

  @Test
  void editingARunningJobIsNoWayRoundTheHostNetworkPolicy() throws Exception {
    scene.run().set(WORKER + "/template/spec", "hostNetwork: true").set(WORKER, "replicas: 3");
    assertThat(scene.pod("pi-worker-2")).isNull();
    assertThat(scene.events).map(Notice::reason).endsWith("HostNetworkForbidden");
  }

  @Test
  void agentsLauncherGetsItsHostsAndItsDiagnosisOutlivesItsPod() throws Exception {
    scene.job.getMetadata().setAnnotations(Map.of("muster.dev/bootstrap", "agent"));
    scene.run();
    assertThat(scene.pod(LAUNCHER).getMetadata().getAnnotations().get(HostfileVolume.ANNOTATION))
        .isEqualTo("10.0.0.1:1 name=pi-worker-0\n10.0.0.1:1 name=pi-worker-1\n");
    scene.setStatus(
        LAUNCHER,
        """
        containerStatuses:
          - state: {terminated: {message: '{"version":1,"reason":"Interrupted","message":"x"}'}}
            lastState: {terminated: {message: '{"version":1,"reason":"RankFailed","message":"why"}'}}
        """);
    assertThat(scene.events).contains(new Notice(true, "RankFailed", "why"));
    scene.objects.remove("Pod " + LAUNCHER);
    scene.endLauncher(GAVE_UP);
    assertThat(scene.conditions()).endsWith("Failed True BackoffLimitExceeded/RankFailed");
  }

  @Test
  void diagnosisThatOnlyTheWatchSawEndsTheJobToo() throws Exception {
    scene.job.getMetadata().setAnnotations(Map.of("muster.dev/bootstrap", "agent"));
    scene.run();
    for (String reason : List.of("RankFailed", "Interrupted")) {
      scene.setStatusUnseen(
          LAUNCHER,
          "containerStatuses: [{state: {terminated: {message: '{\"version\":1,\"reason\":\"%s\"}'}}}]"
              .formatted(reason));
      scene.overheard.note(scene.pod(LAUNCHER));
    }
    scene.objects.remove("Pod " + LAUNCHER);
    scene.endLauncher(GAVE_UP);
    assertThat(scene.conditions()).endsWith("Failed True BackoffLimitExceeded/RankFailed");
  }

  @Test
  void launchersPodIsHeldUntilItsDiagnosisIsOnItsJob() throws Exception {
    scene.job.getMetadata().setAnnotations(Map.of("muster.dev/bootstrap", "agent"));
    assertThat(scene.run().pod(LAUNCHER).getFinalizers()).containsExactly(Labels.FINALIZER);
    scene.taken.clear();
    scene.setStatus(
        LAUNCHER,
        "{phase: Failed, containerStatuses: [{state: {terminated: {message: '{\"version\":1,\"reason\":\"RankFailed\"}'}}}]}");
    assertThat(scene.taken).hasExactlyElementsOfTypes(Action.Update.class, Action.ReleasePod.class);
  }

  @Test
  void anotherOperatorsJobCanNeitherExpireUnseenNorReplaceAPodThatRuns() throws Exception {
    scene.run().launcher().getSpec().setTtlSecondsAfterFinished(60);
    scene.launcher().getSpec().setPodReplacementPolicy("TerminatingOrFailed");
    assertThat(scene.settle().launcher().getSpec().getTtlSecondsAfterFinished()).isNull();
    assertThat(scene.launcher().getSpec().getPodReplacementPolicy()).isEqualTo("Failed");
  }

  @ParameterizedTest
  @CsvSource({"kustomize.toolkit.fluxcd.io/name, 2", "team, 0"})
  void timeToLiveTakesTheWorkersOfAJobInGit(String label, int deleted) throws Exception {
    scene.job.getMetadata().setLabels(Map.of(label, "a"));
    scene.set("/runPolicy", "ttlSecondsAfterFinished: 60").run().endLauncher(COMPLETE);
    scene.pass(66);
    assertThat(scene.deleting()).isEmpty();
    scene.pass(1);
    assertThat(scene.deleting()).hasSize(deleted);
  }

  @Test
  void messageIsCutAtAWholeCharacter() {
    assertThat(KubeflowNotices.shortened("a" + "é".repeat(600))).isEqualTo("a" + "é".repeat(511));
  }
}

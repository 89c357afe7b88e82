package dev.muster.pods;

import static dev.muster.pods.TestJobs.YAML;
import static dev.muster.pods.TestJobs.main;
import static dev.muster.pods.TestJobs.tree;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.muster.plan.Attempt;
import dev.muster.plan.ClusterSettings;
import io.fabric8.kubernetes.api.model.HasMetadata;
import io.fabric8.kubernetes.api.model.Pod;
import io.fabric8.kubernetes.api.model.Volume;
import java.util.List;
import java.util.Optional;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/**
 * Tests the volumes, queues and policies of a job's pods. The expected names are those of Volcano,
 * scheduler-plugins and Kueue.
 */
class SharedClusterTest {
  private static final String POLICY =
      "runPolicy: {schedulingPolicy: {queue: night, priorityClass: low, scheduleTimeoutSeconds: 9}}";

  @Test
  void aClaimIsOneVolumeHoweverOftenItIsMounted() throws Exception {
    Attempt attempt =
        TestJobs.attempt(
            """
            volumes: [{claimName: a, mountPath: /in, readOnly: true}, {claimName: a, mountPath: /out, subPath: o}]
            workerTemplate: {spec: {volumes: [{name: mine, persistentVolumeClaim: {claimName: a}}]}}
            """);
    for (Pod pod : pods(attempt)) {
      List<Volume> claims =
          pod.getSpec().getVolumes().stream()
              .filter(v -> v.getPersistentVolumeClaim() != null)
              .toList();
      assertThat(claims).hasSize(1);
      assertThat(tree(main(pod).getVolumeMounts()))
          .containsAll(
              YAML.readTree(
                  "[{name: N, mountPath: /in, readOnly: true}, {name: N, mountPath: /out, subPath: o}]"
                      .replace("N", claims.getFirst().getName())));
    }
  }

  @Test
  void volcanoIsToldOfAllPodsAndWhatTheyRequest() throws Exception {
    Attempt attempt =
        withGangScheduler(
            "volcano",
            "workers: 3\nresources: {requests: {cpu: '.5'}, limits: {cpu: 2, memory: 1Gi}}\nnetwork: {device: {resource: rdma/hca}}\n"
                + POLICY);

    JsonNode group = tree(AuxiliaryObjects.of(attempt)).get(0);
    assertThat(group.path("apiVersion").asText()).isEqualTo("scheduling.volcano.sh/v1beta1");
    assertThat(group.path("spec"))
        .isEqualTo(
            YAML.readTree(
                "{minMember: 4, minResources: {cpu: '1.605', memory: '3363831808', rdma/hca: '3'}, queue: night, priorityClassName: low}"));
    for (Pod pod : pods(attempt)) {
      assertThat(pod.getSpec().getSchedulerName()).isEqualTo("volcano");
      assertThat(pod.getSpec().getPriorityClassName()).isEqualTo("low");
      assertThat(pod.getMetadata().getAnnotations())
          .containsEntry("scheduling.k8s.io/group-name", "job");
    }
  }

  @Test
  void anyOtherGangSchedulerRunsSchedulerPlugins() throws Exception {
    Attempt attempt =
        withGangScheduler(
            "second", POLICY.replace("queue:", "minAvailable: 1, minResources: {cpu: 7}, queue:"));

    JsonNode group = tree(AuxiliaryObjects.of(attempt)).get(0);
    assertThat(group.path("apiVersion").asText()).isEqualTo("scheduling.x-k8s.io/v1alpha1");
    assertThat(group.path("spec"))
        .isEqualTo(
            YAML.readTree("{minMember: 1, minResources: {cpu: '7'}, scheduleTimeoutSeconds: 9}"));
    for (Pod pod : pods(attempt)) {
      assertThat(pod.getSpec().getSchedulerName()).isEqualTo("second");
      assertThat(pod.getMetadata().getLabels())
          .containsEntry("scheduling.x-k8s.io/pod-group", "job");
    }
  }

  @Test
  void aJobThatNamesAnotherSchedulerHasNoGroup() throws Exception {
    Attempt attempt =
        withGangScheduler("volcano", "workerTemplate: {spec: {schedulerName: default-scheduler}}");

    assertThat(AuxiliaryObjects.of(attempt))
        .extracting(HasMetadata::getKind)
        .containsExactly("NetworkPolicy");
    assertThat(LauncherPod.build(attempt).getSpec().getSchedulerName()).isNull();
  }

  @Test
  void aLauncherOnItsNodesNetworkMayCallTheAgents() throws Exception {
    String own = "{from: [{podSelector: {matchLabels: {muster.dev/job: job}}}]}";

    assertThat(tree(AuxiliaryObjects.of(withGangScheduler("volcano", ""))).at("/1/spec/ingress"))
        .isEqualTo(YAML.readTree("[" + own + "]"));
    assertThat(
            tree(AuxiliaryObjects.of(
                    withGangScheduler("volcano", "launcherTemplate: {spec: {hostNetwork: true}}")))
                .at("/1/spec/ingress"))
        .isEqualTo(YAML.readTree("[" + own + ", {ports: [{port: 8680}]}]"));
  }

  @Test
  void theJobsQueueLabelMakesItsPodsAGroupOfTwoRoles() throws Exception {
    Attempt attempt =
        TestJobs.attempt(
            "job, labels: {kueue.x-k8s.io/queue-name: q, kueue.x-k8s.io/priority-class: p, team: t}",
            "workers: 9");

    for (Pod pod : pods(attempt)) {
      assertThat(pod.getMetadata().getLabels())
          .containsEntry("kueue.x-k8s.io/queue-name", "q")
          .containsEntry("kueue.x-k8s.io/priority-class", "p")
          .containsEntry("kueue.x-k8s.io/pod-group-name", "job--1")
          .doesNotContainKey("team");
      assertThat(pod.getMetadata().getAnnotations())
          .containsEntry("kueue.x-k8s.io/pod-group-total-count", "10")
          .containsEntry("kueue.x-k8s.io/retriable-in-group", "false")
          .containsEntry("kueue.x-k8s.io/role-hash", main(pod).getName());
    }
  }

  @Test
  void theRuntimesPullSecretsAreAddedToTheTemplatesOwn() throws Exception {
    Attempt attempt =
        withGangScheduler(
            "volcano", "workerTemplate: {spec: {imagePullSecrets: [{name: own}, {name: a}]}}");

    assertThat(pods(attempt))
        .extracting(pod -> tree(pod.getSpec().getImagePullSecrets()).findValuesAsText("name"))
        .containsExactly(List.of("a", "b"), List.of("own", "a", "b"));
  }

  private static Attempt withGangScheduler(String gangScheduler, String fields) throws Exception {
    Attempt plain = TestJobs.attempt(fields);
    return new Attempt(
        plain.plan(),
        1,
        plain.runtime(),
        new ClusterSettings(Optional.of(gangScheduler), true, List.of("a", "b")));
  }

  private static List<Pod> pods(Attempt attempt) {
    return List.of(
        LauncherPod.build(attempt), WorkerPod.build(attempt, 0, WorkerAllocation.DEFAULT));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "{}|true",
        "{requests: {cpu: 99m}, limits: {cpu: 1}}|true",
        "{requests: {cpu: 100m}}|false",
        "{limits: {cpu: '+1e0'}}|false"
      })
  void onlyAWorkerThatMayStarveIsProbed(String resources, boolean probed) throws Exception {
    Pod worker =
        WorkerPod.build(TestJobs.attempt("resources: " + resources), 0, WorkerAllocation.DEFAULT);

    assertThat(main(worker).getStartupProbe() != null).isEqualTo(probed);
  }
}

package dev.muster.pods;

import static dev.muster.pods.TestJobs.YAML;
import static dev.muster.pods.TestJobs.main;
import static dev.muster.pods.TestJobs.tree;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.muster.plan.Attempt;
import dev.muster.plan.ClusterSettings;
import dev.muster.plan.Labels;
import dev.muster.pods.template.TimeoutVariables;
import io.fabric8.kubernetes.api.model.Pod;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class WorkerGroupsTest {
  private static final String TWO =
      """
      workers: null
      slotsPerWorker: 2
      resources: {requests: {cpu: 1}}
      workerGroups:
        - {name: launcher, workers: 2}
        - {name: air, workers: 3, slotsPerWorker: 1, resources: {limits: {cpu: 4, a.b/gpu: 1}}}
      """;

  @Test
  void aGroupInheritsWhatItLeavesOut() throws Exception {
    Attempt attempt =
        TestJobs.attempt(
            """
        workers: null
        image: base
        workingDir: /work
        env: [{name: A, value: spec}, {name: B, value: spec}]
        envFrom: [{configMapRef: {name: all}}]
        resources: {requests: {cpu: 4, memory: 1Gi}}
        nodeSelector: {arch: x, pool: cpu}
        workerTemplate:
          metadata: {labels: {team: t}}
          spec:
            securityContext: {runAsUser: 7}
            volumes: [{name: data, emptyDir: {}}]
            containers: [{name: worker, volumeMounts: [{name: data, mountPath: /data}]}]
        workerGroups:
          - {name: a, workers: 2, env: [], resources: {}, template: {}}
          - name: b
            workers: 1
            env: [{name: B, value: group}]
            envFrom: [{secretRef: {name: own}}]
            resources: {limits: {cpu: 1}}
            nodeSelector: {pool: gpu}
            template:
              spec:
                securityContext: {fsGroup: 8}
                volumes: [{name: data, configMap: {name: c}}]
                containers: [{name: worker, image: other}]
        """);

    Pod a = worker(attempt, 1);
    assertThat(a.getMetadata().getLabels()).containsEntry(Labels.WORKER_GROUP, "a");
    assertThat(main(a).getImage()).isEqualTo("base");
    assertThat(value(a, "B")).isEqualTo("spec");
    assertThat(tree(main(a).getResources()))
        .isEqualTo(YAML.readTree("requests: {cpu: '4', memory: 1Gi}"));

    Pod b = worker(attempt, 2);
    assertThat(b.getMetadata().getName()).isEqualTo("job-worker-2");
    assertThat(b.getMetadata().getLabels())
        .containsEntry(Labels.WORKER_GROUP, "b")
        .containsEntry("team", "t");
    assertThat(main(b).getImage()).isEqualTo("other");
    assertThat(main(b).getWorkingDir()).isEqualTo("/work");
    assertThat(List.of(value(b, "A"), value(b, "B"))).containsExactly("spec", "group");
    assertThat(tree(main(b).getEnvFrom()).findValuesAsText("name")).containsExactly("all", "own");
    assertThat(tree(main(b).getResources()))
        .isEqualTo(YAML.readTree("{requests: {memory: 1Gi}, limits: {cpu: '1'}}"));
    assertThat(b.getSpec().getNodeSelector()).isEqualTo(Map.of("arch", "x", "pool", "gpu"));
    assertThat(tree(b.getSpec().getSecurityContext()))
        .isEqualTo(YAML.readTree("{runAsUser: 7, fsGroup: 8}"));
    assertThat(tree(b.getSpec().getVolumes().getFirst()))
        .isEqualTo(YAML.readTree("{name: data, configMap: {name: c}}"));
    assertThat(main(b).getVolumeMounts().getFirst().getMountPath()).isEqualTo("/data");
    assertThat(value(LauncherPod.build(attempt), "MUSTER_UNSENT_VARIABLES")).isEqualTo("B");
  }

  @Test
  void eachGroupIsOneProgramWhoseWordsStayText() throws Exception {
    Pod launcher =
        LauncherPod.build(
            TestJobs.attempt(
                """
        workers: null
        args: [x]
        slotsPerWorker: 2
        workerGroups:
          - {name: a, workers: 2}
          - {name: b, workers: 1, args: [':', $(X)]}
          - {name: c, workers: 3, slotsPerWorker: 1, command: [-odd, $(MUSTER_HOME)/y]}
        """));

    assertThat(String.join(" ", main(launcher).getArgs()))
        .isEqualTo(
            "-- mpiexec -n 4 -argc 2 app x -n 2 -argc 3 app : $$(X) -n 3 -argc 2 -odd /opt/muster/y");
    assertThat(LauncherPod.runsOnlyMpiexec(launcher)).isTrue();
  }

  @Test
  void theJobsTimeoutsAreThoseOfItsSlowestGroup() throws Exception {
    Attempt attempt =
        TestJobs.attempt(
            """
        workers: null
        workerGroups:
          - {name: a, workers: 1}
          - {name: b, workers: 1, env: [{name: MUSTER_HOST_TIMEOUT, value: '90'}], template: {spec: {terminationGracePeriodSeconds: 600}}}
        """);

    assertThat(LauncherPod.build(attempt).getSpec().getTerminationGracePeriodSeconds())
        .isEqualTo(600);
    assertThat(TimeoutVariables.hostTimeout(attempt.plan(), worker(attempt, 0)))
        .contains(Duration.ofSeconds(90));
  }

  @Test
  void eachGroupIsARoleInKueue() throws Exception {
    Attempt attempt = TestJobs.attempt("job, labels: {kueue.x-k8s.io/queue-name: q}", TWO);

    assertThat(List.of(LauncherPod.build(attempt), worker(attempt, 1), worker(attempt, 2)))
        .map(pod -> pod.getMetadata().getAnnotations())
        .allMatch(
            annotations -> annotations.get("kueue.x-k8s.io/pod-group-total-count").equals("6"))
        .map(annotations -> annotations.get("kueue.x-k8s.io/role-hash"))
        .containsExactly("launcher", "worker-launcher", "worker-air");
  }

  @ParameterizedTest
  @CsvSource({"null, 6, 3, 14.105", "4, 4, 1, 6.105"})
  void eachGroupIsATaskInVolcano(String minAvailable, int members, int ofAir, String cpu)
      throws Exception {
    Attempt attempt =
        withVolcano(
            TWO + "runPolicy: {schedulingPolicy: {minAvailable: %s}}".formatted(minAvailable));

    JsonNode group = tree(AuxiliaryObjects.of(attempt)).at("/0/spec");
    assertThat(group.path("minMember").asInt()).isEqualTo(members);
    assertThat(group.path("minTaskMember"))
        .isEqualTo(
            YAML.readTree("{launcher: 1, worker-launcher: 2, worker-air: %d}".formatted(ofAir)));
    assertThat(group.at("/minResources/cpu").asText()).isEqualTo(cpu);
    assertThat(group.path("minResources").path("a.b/gpu").asInt()).isEqualTo(ofAir);
    assertThat(worker(attempt, 4).getMetadata().getAnnotations())
        .containsEntry("volcano.sh/task-spec", "worker-air");
  }

  @Test
  void aGroupOnItsNodesNetworkMayReachTheOthers() throws Exception {
    Attempt attempt =
        withVolcano(TWO + "  - {name: edge, workers: 1, template: {spec: {hostNetwork: true}}}");

    assertThat(tree(AuxiliaryObjects.of(attempt)).at("/1/spec/ingress/1")).hasToString("{}");
  }

  private static Attempt withVolcano(String fields) throws Exception {
    Attempt plain = TestJobs.attempt(fields);
    return new Attempt(
        plain.plan(),
        1,
        plain.runtime(),
        new ClusterSettings(Optional.of("volcano"), true, List.of()));
  }

  private static Pod worker(Attempt attempt, int index) {
    return WorkerPod.build(attempt, index, WorkerAllocation.DEFAULT);
  }

  private static String value(Pod pod, String variable) {
    return main(pod).getEnv().stream()
        .filter(entry -> entry.getName().equals(variable))
        .toList()
        .getLast()
        .getValue();
  }
}

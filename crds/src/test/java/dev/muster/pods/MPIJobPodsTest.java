package dev.muster.pods;

import static dev.muster.pods.TestJobs.YAML;
import static dev.muster.pods.TestJobs.attempt;
import static dev.muster.pods.TestJobs.main;
import static dev.muster.pods.TestJobs.tree;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.muster.plan.Attempt;
import io.fabric8.kubernetes.api.model.Container;
import io.fabric8.kubernetes.api.model.EnvVar;
import io.fabric8.kubernetes.api.model.Pod;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class MPIJobPodsTest {
  @Test
  void theRuntimeImageNeedsNoInjection() throws Exception {
    Pod worker = WorkerPod.build(attempt("workers: 2"), 1, WorkerAllocation.DEFAULT);

    assertThat(worker.getMetadata().getName()).isEqualTo("job-worker-1");
    assertThat(worker.getMetadata().getLabels())
        .containsEntry("muster.dev/job", "job")
        .containsEntry("muster.dev/role", "worker")
        .containsEntry("sidecar.istio.io/inject", "false");
    assertThat(worker.getSpec().getInitContainers())
        .extracting(Container::getName)
        .containsExactly("muster-setup");
    assertThat(worker.getSpec().getAutomountServiceAccountToken()).isFalse();
    assertThat(main(worker).getImage()).isEqualTo("runtime:1");
  }

  @Test
  void injectionComesFirstAndKeepsThePodGuaranteed() throws Exception {
    Pod worker =
        WorkerPod.build(
            attempt(
                """
                image: app:1
                resources: {limits: {cpu: 4, memory: 1Gi, example.com/gpu: 1}}
                workerTemplate: {spec: {initContainers: [{name: fetch, image: fetch}]}}
                """),
            0,
            WorkerAllocation.DEFAULT);

    List<Container> init = worker.getSpec().getInitContainers();
    assertThat(init).extracting(Container::getImage).containsExactly("runtime:1", "app:1", "fetch");
    assertThat(tree(init.getFirst().getResources()))
        .isEqualTo(tree(init.get(1).getResources()))
        .isEqualTo(YAML.readTree("limits: {cpu: '4', memory: 1Gi}"));
  }

  @Test
  void theSpecIsLaidOverTheTemplateWhichStaysAsItWas() throws Exception {
    Attempt attempt =
        attempt(
            """
            image: app:2
            env: [{name: B, value: spec}, {name: MUSTER_FABRICS, value: shm}]
            network: {fabrics: [tcp], interface: ib0}
            resources: {limits: {cpu: 2}}
            workerTemplate:
              metadata: {labels: {muster.dev/job: other, team: physics}}
              spec:
                containers:
                  - {name: sidecar, image: side}
                  - name: worker
                    image: app:1
                    env: [{name: A, value: template}]
                    resources: {limits: {cpu: 1, memory: 1Gi}}
            """);
    JsonNode template = tree(attempt.plan().groupOf(0).template());
    Pod worker = WorkerPod.build(attempt, 0, WorkerAllocation.DEFAULT);

    assertThat(main(worker).getImage()).isEqualTo("app:2");
    assertThat(main(worker).getEnv())
        .extracting(variable -> variable.getName() + "=" + variable.getValue())
        .containsExactly(
            "MUSTER_HOME=/opt/muster",
            "MUSTER_ATTEMPT=1",
            "A=template",
            "B=spec",
            "MUSTER_FABRICS=tcp",
            "MUSTER_IFACE=ib0",
            "MUSTER_GRACE_PERIOD=30",
            "MUSTER_HOST_TIMEOUT=20");
    assertThat(tree(main(worker).getResources()))
        .isEqualTo(YAML.readTree("limits: {cpu: '2', memory: 1Gi}"));
    assertThat(worker.getMetadata().getLabels())
        .containsEntry("muster.dev/job", "job")
        .containsEntry("team", "physics");
    assertThat(tree(worker.getSpec().getContainers().get(1)))
        .isEqualTo(
            YAML.readTree(
                "{name: sidecar, image: side, volumeMounts: [{name: muster-shm, mountPath: /dev/shm}]}"));
    assertThat(tree(attempt.plan().groupOf(0).template())).isEqualTo(template);
  }

  @Test
  void theLauncherTakesOnlyMustersSettingsFromTheWorkers() throws Exception {
    Container launcher =
        main(
            LauncherPod.build(
                attempt(
                    """
                    image: app:1
                    workingDir: /app
                    env: [{name: PASSWORD, value: x}, {name: MUSTER_DEBUG, value: "1"}]
                    resources: {limits: {cpu: 64}}
                    """)));

    assertThat(launcher.getImage()).isEqualTo("runtime:1");
    assertThat(launcher.getWorkingDir()).isNull();
    assertThat(launcher.getResources().getLimits()).isNullOrEmpty();
    assertThat(launcher.getEnv())
        .extracting(EnvVar::getName)
        .contains("MUSTER_DEBUG")
        .doesNotContain("PASSWORD");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          {}                    | {}                                     | {SECCOMP, SAFE, runAsNonRoot: true, runAsUser: 65532, runAsGroup: 65532}
          {runAsNonRoot: true}  | {}                                     | {SECCOMP, SAFE, runAsNonRoot: true, runAsUser: 65532, runAsGroup: 65532}
          {runAsUser: 7}        | {}                                     | {SECCOMP, SAFE, runAsNonRoot: true}
          {runAsUser: 7}        | {runAsUser: 0}                         | {SECCOMP, runAsUser: 0}
          {runAsNonRoot: false} | {}                                     | {SECCOMP}
          {runAsUser: 7}        | {privileged: true}                     | {SECCOMP, runAsNonRoot: true, privileged: true}
          {runAsUser: 7}        | {capabilities: {add: [IPC_LOCK]}}      | {SECCOMP, runAsNonRoot: true, allowPrivilegeEscalation: false, capabilities: {add: [IPC_LOCK], drop: [ALL]}}
          {runAsUser: 0, seccompProfile: {type: Unconfined}} | {}        | {}
          """)
  void securityDefaultsFillOnlyWhatTheTemplateLeavesOpen(String pod, String container, String want)
      throws Exception {
    Attempt attempt =
        attempt(
            "workerTemplate: {spec: {securityContext: %s, containers: [{name: worker, securityContext: %s}]}}"
                .formatted(pod, container));

    assertThat(
            tree(main(WorkerPod.build(attempt, 0, WorkerAllocation.DEFAULT)).getSecurityContext()))
        .isEqualTo(
            YAML.readTree(
                want.replace("SECCOMP", "seccompProfile: {type: RuntimeDefault}")
                    .replace(
                        "SAFE", "allowPrivilegeEscalation: false, capabilities: {drop: [ALL]}")));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          workerTemplate: {spec: {terminationGracePeriodSeconds: 600}}     | 600     | 600
          workerTemplate: {spec: {terminationGracePeriodSeconds: 5000000}} | 5000000 | 999999
          env: [{name: MUSTER_GRACE_PERIOD, value: "7"}]                   | 30      | 7
          """)
  void ranksAndTheLauncherGetTheWorkersGracePeriod(String field, long ofPods, String ofRanks)
      throws Exception {
    Attempt attempt = attempt(field);
    for (Pod pod :
        List.of(
            LauncherPod.build(attempt), WorkerPod.build(attempt, 0, WorkerAllocation.DEFAULT))) {
      assertThat(pod.getSpec().getTerminationGracePeriodSeconds()).isEqualTo(ofPods);
      assertThat(main(pod).getEnv())
          .filteredOn(variable -> variable.getName().equals("MUSTER_GRACE_PERIOD"))
          .extracting(EnvVar::getValue)
          .containsExactly(ofRanks);
    }
  }

  @Test
  void theReportSidecarKeepsALauncherGuaranteed() throws Exception {
    Pod launcher =
        LauncherPod.build(
            attempt(
                "launcherTemplate: {spec: {containers: [{name: launcher, resources: {limits: {cpu: 8, memory: 1Gi}}}]}}"));

    Container sidecar = ReportSidecar.of(launcher).orElseThrow();
    assertThat(sidecar.getResources().getLimits())
        .containsOnlyKeys("cpu", "memory")
        .isEqualTo(sidecar.getResources().getRequests());
  }
}

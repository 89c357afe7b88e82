package dev.muster.kubeflow;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.dataformat.yaml.YAMLMapper;
import dev.muster.kubeflow.api.KubeflowJob;
import dev.muster.plan.ClusterSettings;
import dev.muster.plan.RuntimeImage;
import dev.muster.validation.InvalidJobException;
import io.fabric8.kubernetes.api.model.Container;
import io.fabric8.kubernetes.api.model.EnvVar;
import io.fabric8.kubernetes.api.model.Pod;
import io.fabric8.kubernetes.api.model.PodSpec;
import io.fabric8.kubernetes.api.model.PodStatusBuilder;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.List;
import java.util.Optional;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class KubeflowObjectsTest {
  private static final ObjectMapper YAML = new YAMLMapper();
  private static final String JOB =
      """
      metadata: {name: pi, namespace: ns, uid: u}
      spec:
        slotsPerWorker: 3
        mpiReplicaSpecs:
          Launcher: {template: {spec: {containers: [{name: l, image: app, args: [mpirun, app]}]}}}
          Worker: {replicas: 2, template: {spec: {containers: [{name: w, image: app, command: }]}}}
      """;
  private static final String AGENT =
      "metadata: {annotations: {muster.dev/bootstrap: agent}}, spec: {mpiImplementation: Intel}";

  private ClusterSettings settings = ClusterSettings.DEFAULT;
  private Optional<String> domain = Optional.empty();

  /** The job, with each change merged in. A list replaces the one that was there. */
  private KubeflowObjects objects(String... changes) throws Exception {
    JsonNode job = YAML.readTree(JOB);
    ObjectMapper merging = new YAMLMapper();
    merging.configOverride(ArrayNode.class).setMergeable(false);
    for (String change : changes) {
      job = merging.readerForUpdating(job).readValue("{" + change + "}");
    }
    KubeflowPlan plan =
        KubeflowPlan.of(YAML.convertValue(job, KubeflowJob.class), settings, Optional.empty());
    return new KubeflowObjects(plan, new RuntimeImage("runtime", "Never"), settings, domain);
  }

  private static String role(String name, String fields) {
    return "spec: {mpiReplicaSpecs: {" + name + ": {" + fields + "}}}";
  }

  private static String container(String role, String fields) {
    return role(role, "template: {spec: {containers: [{name: c, image: app, " + fields + "}]}}");
  }

  private static void assertIs(Object model, String yaml) throws Exception {
    assertThat(YAML.readTree(YAML.writeValueAsString(model))).isEqualTo(YAML.readTree(yaml));
  }

  private static Container main(PodSpec pod) {
    return pod.getContainers().getFirst();
  }

  private static PodSpec launcher(KubeflowObjects objects) {
    return objects.launcher().getSpec().getTemplate().getSpec();
  }

  private static List<String> variables(PodSpec pod) {
    return main(pod).getEnv().stream().map(env -> env.getName() + "=" + env.getValue()).toList();
  }

  @Test
  void objectsHaveKubeflowsNamesAndAWorkerGetsNothingOfOurs() throws Exception {
    assertThat(objects().all())
        .map(object -> object.getKind() + " " + object.getMetadata().getName())
        .containsExactly(
            "ConfigMap pi-config",
            "Service pi",
            "Secret pi-ssh",
            "Pod pi-worker-0",
            "Pod pi-worker-1",
            "Job pi-launcher");
    assertIs(
        objects().worker(1),
        """
        apiVersion: v1
        kind: Pod
        metadata:
          name: pi-worker-1
          namespace: ns
          labels:
            training.kubeflow.org/operator-name: mpi-operator
            training.kubeflow.org/job-name: pi
            training.kubeflow.org/job-role: worker
            training.kubeflow.org/replica-index: "1"
          ownerReferences:
            - {apiVersion: kubeflow.org/v2beta1, kind: MPIJob, name: pi, uid: u,
               controller: true, blockOwnerDeletion: true}
        spec:
          hostname: pi-worker-1
          subdomain: pi
          restartPolicy: Never
          dnsConfig: {searches: [pi.ns.svc.cluster.local]}
          containers:
            - name: w
              image: app
              command: [/usr/sbin/sshd, -De]
              env: [{name: K_MPI_JOB_ROLE, value: worker}]
              volumeMounts: [{name: ssh-auth, mountPath: /root/.ssh}]
          volumes:
            - name: ssh-auth
              secret:
                secretName: pi-ssh
                defaultMode: 384
                items:
                  - {key: ssh-privatekey, path: id_rsa}
                  - {key: ssh-publickey, path: id_rsa.pub}
                  - {key: ssh-publickey, path: authorized_keys}
        """);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          OpenMPI | ' slots=3' | OMPI_MCA_orte_keep_fqdn_hostnames=true,OMPI_MCA_orte_default_hostfile=/etc/mpi/hostfile,OMPI_MCA_plm_rsh_args=-o ConnectionAttempts=10,OMPI_MCA_orte_set_default_slots=3,PRTE_MCA_prte_keep_fqdn_hostnames=true,PRTE_MCA_plm_ssh_args=-o ConnectionAttempts=10,PRTE_MCA_prte_set_default_slots=3
          Intel   | :3 | I_MPI_HYDRA_HOST_FILE=/etc/mpi/hostfile,I_MPI_HYDRA_BOOTSTRAP_EXEC_EXTRA_ARGS=-o ConnectionAttempts=10,I_MPI_PERHOST=3
          MPICH   | :3 | HYDRA_HOST_FILE=/etc/mpi/hostfile,HYDRA_LAUNCH_EXTRA_ARGS=-o ConnectionAttempts=10
          """)
  void eachMpiGetsItsHostfileAndVariables(String mpi, String slots, String own) throws Exception {
    KubeflowObjects objects = objects("spec: {mpiImplementation: " + mpi + "}");
    assertThat(objects.config(List.of()).getData().get("hostfile").lines())
        .containsExactly("pi-worker-0.pi.ns.svc" + slots, "pi-worker-1.pi.ns.svc" + slots);
    assertThat(String.join(",", variables(launcher(objects))))
        .startsWith("K_MPI_JOB_ROLE=launcher," + own)
        .endsWith(",NVIDIA_VISIBLE_DEVICES=,NVIDIA_DRIVER_CAPABILITIES=")
        .contains(
            "OMPI_MCA_orte_default_hostfile=/etc/mpi/hostfile",
            "PRTE_MCA_prte_default_hostfile=/etc/mpi/hostfile",
            "I_MPI_HYDRA_HOST_FILE=/etc/mpi/hostfile",
            ",HYDRA_HOST_FILE=/etc/mpi/hostfile");
  }

  @Test
  void launcherAsWorkerHeadsBothListsAndKeepsItsGpus() throws Exception {
    domain = Optional.of("example.org");
    KubeflowObjects objects = objects("spec: {runLauncherAsWorker: true}");
    var files = objects.config(List.of("pi-worker-2", "pi-worker-10")).getData();
    assertThat(files.get("hostfile")).startsWith("pi-launcher.pi.ns.svc.example.org slots=3\n");
    assertThat(files.get("discover_hosts.sh"))
        .isEqualTo(
            """
            #!/bin/sh
            echo pi-launcher.pi.ns.svc.example.org
            echo pi-worker-10.pi.ns.svc.example.org
            echo pi-worker-2.pi.ns.svc.example.org
            """);
    Pod first = objects.worker(0);
    assertThat(first.getMetadata().getLabels()).containsEntry(KubeflowLabels.INDEX, "1");
    assertThat(first.getSpec().getDnsConfig().getSearches()).contains("pi.ns.svc.example.org");
    assertThat(variables(launcher(objects))).noneMatch(variable -> variable.contains("NVIDIA"));
  }

  @Test
  void gangSchedulerTakesTheJobAndThePolicySelectsKubeflowsLabels() throws Exception {
    settings = new ClusterSettings(Optional.of("volcano"), true, List.of());
    KubeflowObjects objects = objects(role("Worker", "template: {spec: {schedulerName: other}}"));
    assertThat(objects.worker(0).getSpec().getSchedulerName()).isEqualTo("volcano");
    assertThat(objects.launcher().getSpec().getTemplate().getMetadata().getAnnotations())
        .containsEntry("scheduling.k8s.io/group-name", "pi");
    JsonNode auxiliary = YAML.valueToTree(objects.auxiliaryObjects());
    assertThat(auxiliary.at("/0/spec/minMember").asInt()).isEqualTo(3);
    assertThat(auxiliary.at("/1/spec/podSelector/matchLabels").has(KubeflowLabels.JOB)).isTrue();
  }

  @Test
  @Tag("testbed")
  void openSshDerivesThePublicKeyFromThePrivateOne(@TempDir Path scratch) throws Exception {
    assumeTrue(Files.exists(Path.of("/usr/bin/ssh-keygen")), "It needs OpenSSH's ssh-keygen.");
    // Half of all P-521 numbers are a byte shorter than the rest.
    for (int i = 0; i < 8; i++) {
      SshKeys keys = SshKeys.generate();
      Path file = Files.writeString(scratch.resolve("key"), keys.privateKey());
      Files.setPosixFilePermissions(file, PosixFilePermissions.fromString("rw-------"));
      Process keygen = new ProcessBuilder("/usr/bin/ssh-keygen", "-yf", file.toString()).start();
      assertThat(new String(keygen.getInputStream().readAllBytes(), UTF_8))
          .isEqualTo(keys.publicKey());
    }
  }

  @Test
  void agentsReplaceSshdAndItsProbesButNotAnEntryPoint() throws Exception {
    KubeflowObjects objects =
        objects(
            AGENT,
            container(
                "Worker",
                "args: [/usr/sbin/sshd, -De], readinessProbe: {tcpSocket: {port: 2222}},"
                    + " livenessProbe: {tcpSocket: {port: 2222}}"),
            container("Launcher", "command: [/opt/intel/bin/mpiexec.hydra], args: [-n, '2', app]"));
    Container worker = main(objects.worker(0).getSpec());
    assertThat(worker.getCommand()).isEmpty();
    assertThat(worker.getArgs())
        .startsWith("/opt/muster/jre/bin/java")
        .contains("dev.muster.launcher.PodService");
    assertThat(worker.getReadinessProbe()).isNull();
    assertThat(worker.getLivenessProbe()).isNull();
    assertThat(worker.getStartupProbe().getTcpSocket().getPort().getIntVal()).isEqualTo(8680);
    assertThat(worker.getSecurityContext()).isNull();
    assertThat(main(launcher(objects)).getCommand()).endsWith("dev.muster.launcher.PodLauncher");
    assertThat(main(launcher(objects)).getArgs())
        .containsExactly("--", "mpiexec", "-n", "2", "app");
    assertThat(main(launcher(objects)).getLifecycle().getPreStop().getExec().getCommand())
        .endsWith("dev.muster.launcher.LastDiagnosis");
  }

  @Test
  void launcherKeepsItsOwnPreStopHook() throws Exception {
    String own = "command: [mpirun, app], lifecycle: {preStop: {exec: {command: [save]}}}";

    Container launcher = main(launcher(objects(AGENT, container("Launcher", own))));

    assertThat(launcher.getLifecycle().getPreStop().getExec().getCommand()).containsExactly("save");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          spec: {slotsPerWorker: -1} | spec.slotsPerWorker: must be 0 or more
          spec: {slotsPerWorker: 99999999999} | spec.slotsPerWorker: has a value
          spec: {sshAuthMountPath: ""} | spec.sshAuthMountPath: must not be empty
          spec: {mpiImplementation: LAM} | spec.mpiImplementation: has a value
          spec: {runPolicy: {cleanPodPolicy: all}} | cleanPodPolicy: must be one of None, Running, All
          spec: {runPolicy: {backoffLimit: -1}} | spec.runPolicy.backoffLimit
          spec: {mpiReplicaSpecs: {Launcher: null}} | Launcher: is required
          spec: {mpiReplicaSpecs: {Launcher: {replicas: 2}}} | Launcher.replicas: must be 1
          spec: {mpiReplicaSpecs: {Worker: {replicas: null}}} | Worker.replicas: must be from 1
          spec: {mpiReplicaSpecs: {Worker: {replicas: 2000000000}}} | must be from 1 to 10000
          spec: {mpiReplicaSpecs: {Worker: {restartPolicy: Always}}} | Worker.restartPolicy
          spec: {mpiReplicaSpecs: {Worker: {template: null}}} | must have a container
          metadata: {name: 1pi} | metadata.name: makes the host name 1pi-worker-1
          metadata: {annotations: {muster.dev/bootstrap: agnet}} | must be agent or ssh
          """)
  void invalidJobIsRefusedByItsField(String change, String message) {
    assertThatThrownBy(() -> objects(change))
        .isInstanceOf(InvalidJobException.class)
        .hasMessageContaining(message);
  }

  @Test
  void longestNameDependsOnTheNumberOfWorkers() throws Exception {
    String name = "metadata: {name: " + "n".repeat(54) + "}";
    assertThat(objects(name, role("Worker", "replicas: 10")).all()).hasSize(14);
    assertThatThrownBy(() -> objects(name, role("Worker", "replicas: 11")))
        .hasMessageContaining("metadata.name");
  }

  @Test
  void openMpisOwnLauncherIsKeptIfItIsNamedByItsPath() throws Exception {
    String openMpi = "spec: {mpiImplementation: OpenMPI}";
    Container launcher =
        main(launcher(objects(AGENT, openMpi, container("Launcher", "command: [/bin/mpirun, a]"))));

    assertThat(launcher.getArgs()).containsExactly("--", "/bin/mpirun", "a");
    assertThat(launcher.getEnv())
        .extracting(EnvVar::getName)
        .contains("MUSTER_ONLY_NAMED_VARIABLES");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          spec: {runLauncherAsWorker: true, slotsPerWorker: 3}       | 10.0.0.9:3 name=pi-launcher
          spec: {slotsPerWorker: 0, mpiReplicaSpecs: {Worker: null}} | 10.0.0.9:1 name=pi-launcher
          """)
  void launcherThatRunsRanksHasAnAgentAndIsTheFirstHost(String change, String line)
      throws Exception {
    KubeflowObjects objects = objects(AGENT, change, container("Launcher", "command: [mpirun]"));
    Pod launcher = YAML.readValue("{metadata: {name: pi-launcher-x}, spec: {}}", Pod.class);

    assertThat(main(launcher(objects)).getCommand())
        .endsWith("dev.muster.launcher.PodLauncherWithAgent");
    assertThat(objects.agentHostfile(launcher, List.of())).isEmpty();
    launcher.setStatus(new PodStatusBuilder().withPodIP("10.0.0.9").build());
    assertThat(objects.agentHostfile(launcher, List.of())).isEqualTo(line + "\n");
  }

  @Test
  void launcherWhoseCommandIsInItsImageKeepsItAndUsesRsh() throws Exception {
    Container launcher =
        main(launcher(objects(AGENT, container("Launcher", "args: [-n, '2', app]"))));

    assertThat(launcher.getCommand()).isEmpty();
    assertThat(launcher.getArgs()).containsExactly("-n", "2", "app");
    assertThat(launcher.getEnv())
        .extracting(variable -> variable.getName() + "=" + variable.getValue())
        .contains(
            "I_MPI_HYDRA_BOOTSTRAP_EXEC=/opt/muster/lib/muster/rsh/muster-rsh",
            "PRTE_MCA_prte_default_hostfile=/etc/mpi/hostfile");
  }

  @Test
  void newPodsOfAJobWithAgentsKeepItsRuntime() throws Exception {
    RuntimeImage newer = new RuntimeImage("newer", "Never");

    assertThat(KubeflowObjects.runtimeFor(Optional.of(objects(AGENT).worker(0).getSpec()), newer))
        .isEqualTo(new RuntimeImage("runtime", "Never"));
    assertThat(KubeflowObjects.runtimeFor(Optional.empty(), newer)).isEqualTo(newer);
  }
}

package dev.muster.e2e;

import static dev.muster.e2e.Namespace.eventually;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Base64;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.MethodOrderer;
import org.junit.jupiter.api.Order;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestInstance;
import org.junit.jupiter.api.TestMethodOrder;
import org.junit.jupiter.api.condition.EnabledIf;
import org.junit.jupiter.api.extension.ExtendWith;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.api.parallel.Execution;
import org.junit.jupiter.api.parallel.ExecutionMode;

/**
 * Tests the move from mpi-operator and back that docs/kubeflow-migration.md describes, with real
 * MPIs and OpenSSH. It has a release of its own. The test creates mpi-operator's objects itself,
 * since no build of that operator is available to it.
 */
@ExtendWith(OnCluster.class)
@TestInstance(TestInstance.Lifecycle.PER_CLASS)
@TestMethodOrder(MethodOrderer.OrderAnnotation.class)
@Execution(ExecutionMode.SAME_THREAD)
@EnabledIf(
    value = "canBuildItsImage",
    disabledReason = "It needs a C compiler, micromamba, and OpenSSH's client and server.")
class KubeflowIT {
  private static final Path FILES = Command.ROOT.resolve("e2e/src/test/resources/kubeflow");
  private static final String CHART = Chart.SOURCE.toString();
  private static final String CRD = "crd/mpijobs.kubeflow.org";
  private static final String JOBS = "mpijobs.kubeflow.org/";
  private static final String AGENT = "annotations: {muster.dev/bootstrap: agent}";
  private static final String WAITS_FOR_FILE =
      "[/bin/sh, -c, 'trap \"exit 1\" TERM; until [ -e /tmp/go ]; do sleep 0.2; done; exec mpirun /sum']";
  private static final String AS_USER =
      "securityContext: {runAsUser: 1000, runAsNonRoot: true, allowPrivilegeEscalation: false}";
  private static final String SSHD =
      AS_USER
          + ", command: , args: [/usr/sbin/sshd, -De, -f, /home/mpiuser/.sshd_config],"
          + " readinessProbe: {tcpSocket: {port: 2222}, periodSeconds: 1}";
  private static final String READY = "readinessProbe: {tcpSocket: {port: 22}, periodSeconds: 1}";

  /** Maps the name of each MPI in scripts/peers to a job's {@code mpiImplementation}. */
  private static final Map<String, String> OTHER_MPIS =
      Map.of("openmpi", "OpenMPI", "openmpi4", "OpenMPI", "intel", "Intel");

  private static final String USERS_KEYS = "sshAuthMountPath: /home/mpiuser/.ssh";
  private static final String MPI_OPERATOR_CRD =
      """
      apiVersion: apiextensions.k8s.io/v1
      kind: CustomResourceDefinition
      metadata: {name: mpijobs.kubeflow.org}
      spec:
        group: kubeflow.org
        scope: Namespaced
        names: {kind: MPIJob, plural: mpijobs}
        versions:
          - {name: v2beta1, served: true, storage: true, subresources: {status: {}},
             schema: {openAPIV3Schema: {type: object, x-kubernetes-preserve-unknown-fields: true}}}
      """;

  private TestCluster cluster;
  private Namespace namespace;
  private String oldPods;

  static boolean canBuildItsImage() {
    return Command.areInstalled("cc", "micromamba", "/usr/bin/ssh", "/usr/sbin/sshd");
  }

  @BeforeAll
  void moveFromMpiOperator(TestCluster cluster, Namespace namespace, @TempDir Path scratch)
      throws IOException {
    this.cluster = cluster;
    this.namespace = namespace;
    namespace.liftPodSecurity();
    applyMpiOperatorCrd();
    loadImage(scratch);
    leaveAJobRunning(scratch);
    assertThat(
            helm(
                "install",
                "kubeflow",
                CHART,
                "--dry-run=server",
                "--set=kubeflow.enabled=true,kubeflow.only=true"))
        .as("another's CRD is left alone, and ours left out")
        .doesNotContain("kind: CustomResourceDefinition");
    helm(
        "install",
        "kubeflow",
        CHART,
        "--take-ownership",
        "--force-conflicts",
        "--set=kubeflow.enabled=true,kubeflow.only=true,kubeflow.installCRD=true");

    String word =
        AS_USER
            + ", env: [{name: WORD, value: sent}], args: [/bin/sh, -c, 'mpirun -launcher ssh /sum']";
    String clean = USERS_KEYS + ", runPolicy: {cleanPodPolicy: Running}";
    submit("name: pi", clean, word, 2, SSHD);
    submit("name: moved, " + AGENT, clean, word, 2, SSHD);
    submit(
        "name: aborts, " + AGENT,
        "runPolicy: {backoffLimit: 1, cleanPodPolicy: All}",
        "command: [/opt/mpich/bin/mpiexec.hydra, /sum, abort]",
        1,
        "");
    submit(
        "name: unseen, labels: {kustomize.toolkit.fluxcd.io/name: apps}, " + AGENT,
        "runPolicy: {backoffLimit: 1, ttlSecondsAfterFinished: 0}",
        "command: " + WAITS_FOR_FILE.replace("/sum", "/sum abort"),
        1,
        "");
    OTHER_MPIS.forEach(
        (mpi, implementation) ->
            namespace
                .apply(
                    manifest(
                            "name: " + mpi,
                            "runPolicy: {cleanPodPolicy: All}",
                            "args: [/usr/bin/run-with, " + mpi + "]",
                            2,
                            READY)
                        .replace("MPICH", implementation))
                .succeeded());
    namespace
        .apply(
            manifest(
                    "name: mistaken",
                    "runPolicy: {backoffLimit: 0}",
                    "args: [/opt/mpich/bin/mpiexec.hydra, -n, '2', /sum]",
                    1,
                    "")
                .replace("MPICH", "OpenMPI"))
        .succeeded();
    namespace
        .apply(
            manifest("name: dropped", "", "args: [mpirun]", 1, "")
                .replace("template: {spec: {", "template: {spec: {schedulerName: none, "))
        .succeeded();
    submitOpenMpi(
        "both",
        "runLauncherAsWorker: true",
        "env: [{name: WORD, value: named}], command: [mpirun, --allow-run-as-root, -np, '4', -x, WORD,"
            + " --bind-to, none, -mca, pml, ob1, -mca, mpi_yield_when_idle, '1', /sum-openmpi]",
        1);
    submit("name: queued", "runPolicy: {suspend: true}", "command: " + WAITS_FOR_FILE, 1, "");
  }

  @Test
  @Order(1)
  void jobThatRanDuringTheMoveKeepsItsPodsAndSucceeds() {
    namespace.await(JOBS + "old", "condition=Running");
    assertThat(pods("old")).isEqualTo(oldPods);
    releaseLauncher("old");
    namespace.await(JOBS + "old", "condition=Succeeded");
    assertThat(log("old")).contains("rank 1 on old-worker-0: 1");
    assertThat(pods("old")).isEqualTo(oldPods);
  }

  @Test
  @Order(2)
  void jobThatCannotRunGetsAnEventAndNothingIsAdopted() {
    namespace.kubectl("create", "secret", "generic", "taken-ssh").succeeded();
    submit("name: taken", "", "args: [mpirun]", 1, "");
    submit("name: other", "runPolicy: {managedBy: kueue.x-k8s.io/multikueue}", "", 1, "");
    submit("name: open, annotations: {muster.dev/bootstrap: telnet}", "", "args: [mpirun]", 1, "");

    eventually(
        () ->
            assertThat(events())
                .containsPattern("ValidationError +MPIJob/open .*must be agent or ssh")
                .containsPattern("ErrResourceExists +MPIJob/taken +Secret taken-ssh exists"));
    assertThat(pods("taken") + pods("open") + pods("other")).isEmpty();
    assertThat(namespace.get(JOBS + "open").has("status")).isFalse();
    assertThat(namespace.get(JOBS + "other").has("status")).isFalse();
  }

  @Test
  @Order(3)
  void unmodifiedJobRunsOverSshAndWithTheAnnotationOnAgents() {
    for (String job : List.of("pi", "moved")) {
      namespace.await(JOBS + job, "condition=Succeeded");
      assertThat(log(job))
          .contains(
              "rank 1 on " + job + "-worker-0: 6 sent", "rank 2 on " + job + "-worker-1: 6 sent");
      JsonNode status = namespace.get(JOBS + job).path("status");
      assertThat(status.path("replicaStatuses"))
          .isEqualTo(Namespace.parse("{Launcher: {succeeded: 1}, Worker: {}}"));
      assertThat(status.has("completionTime")).isTrue();
      eventually(() -> assertThat(pods(job)).startsWith(job + "-launcher-").hasLineCount(1));
    }
    assertThat(events()).containsPattern("Normal +MPIJobSucceeded +MPIJob/pi ");
  }

  @Test
  @Order(4)
  void annotatedJobFailsWithOurDiagnosis() {
    namespace.await(JOBS + "aborts", "condition=Failed");
    JsonNode conditions = namespace.get(JOBS + "aborts").at("/status/conditions");
    JsonNode failed = conditions.get(conditions.size() - 1);
    assertThat(failed.path("reason").asText()).isEqualTo("BackoffLimitExceeded/RankAborted");
    assertThat(failed.path("message").asText())
        .contains("rank 1 on aborts-worker-0 aborted the job with code 7");
  }

  @Test
  @Order(5)
  void ranksOfOpenMpi4And5AndIntelMpiRunOnTheWorkers() {
    OTHER_MPIS.keySet().forEach(this::assertRanksFillTwoWorkers);
  }

  @Test
  @Order(5)
  void annotatedOpenMpiJobRunsInItsLauncherAndItsWorker() {
    assertThat(ranks("both"))
        .containsExactlyInAnyOrder(
            "rank 0 on both-launcher: 6 named",
            "rank 1 on both-launcher: 6 named",
            "rank 2 on both-worker-0: 6 named",
            "rank 3 on both-worker-0: 6 named");
  }

  @Test
  @Order(5)
  @Tag("long")
  void imagesOwnLaunchersReachTheAgentsAndAJobNeedsNoWorkers() {
    String clean = "runPolicy: {cleanPodPolicy: All}";
    submitOpenMpi("own4", clean, "args: [/usr/bin/run-with, openmpi4]", 2);
    submitOpenMpi("imaged", clean, "", 2);
    submit("name: hydra, " + AGENT, clean, "command: [/bin/sh, -c, '/usr/bin/mpirun /sum']", 2, "");
    namespace
        .apply(
            manifest("name: ownintel, " + AGENT, clean, "args: [/usr/bin/run-with, intel]", 2, "")
                .replace("MPICH", "Intel"))
        .succeeded();
    namespace
        .apply(
            manifest("name: alone, " + AGENT, clean, "command: [mpirun, /sum]", 1, "")
                .replaceFirst(", Worker: .*}]}}}}", "}"))
        .succeeded();

    for (String job : List.of("own4", "imaged", "hydra", "ownintel")) {
      assertRanksFillTwoWorkers(job);
    }
    assertThat(ranks("alone"))
        .containsExactlyInAnyOrder("rank 0 on alone-launcher: 1", "rank 1 on alone-launcher: 1");
  }

  private void assertRanksFillTwoWorkers(String job) {
    assertThat(ranks(job))
        .containsExactlyInAnyOrder(
            "rank 0 on " + job + "-worker-0: 6",
            "rank 1 on " + job + "-worker-0: 6",
            "rank 2 on " + job + "-worker-1: 6",
            "rank 3 on " + job + "-worker-1: 6");
  }

  /** Waits for a job to succeed, and returns its ranks' lines. */
  private List<String> ranks(String job) {
    namespace.await(JOBS + job, "condition=Succeeded");
    return log(job).lines().filter(line -> line.startsWith("rank ")).map(String::strip).toList();
  }

  @Test
  @Order(6)
  void jobThatNamesTheWrongMpiDoesNotSucceedInItsLaunchersPod() {
    namespace.await(JOBS + "mistaken", "condition=Failed");
  }

  @Test
  @Order(7)
  void diagnosisAndResultWaitForAnOperatorThatIsDown() {
    namespace.await(JOBS + "unseen", "condition=Running");
    eventually(
        () ->
            namespace
                .kubectl(
                    "exec", "job/unseen-launcher", "--", "/bin/sh", "-c", "[ -s $MUSTER_HOSTFILE ]")
                .succeeded());
    assertThat(namespace.get("job/dropped-launcher").at("/metadata/finalizers")).isNotEmpty();
    String operator = "deployment/kubeflow-operator";
    namespace.kubectl("scale", operator, "--replicas=0").succeeded();
    try {
      eventually(
          () ->
              assertThat(namespace.names("pods"))
                  .noneMatch(pod -> pod.startsWith("kubeflow-operator")));
      releaseLauncher("unseen");
      // The Job gives up at the first restart, and deletes the pod.
      namespace.await("job/unseen-launcher", "condition=Failed");
      assertThat(namespace.get("job/unseen-launcher").path("spec").has("ttlSecondsAfterFinished"))
          .isFalse();
      namespace
          .kubectl("delete", "job/unseen-launcher", JOBS + "dropped", "--wait=false")
          .succeeded();
    } finally {
      namespace.kubectl("scale", operator, "--replicas=1").succeeded();
    }
    namespace.await(
        JOBS + "unseen",
        "jsonpath={.status.conditions[?(@.type==\"Failed\")].reason}=BackoffLimitExceeded/RankAborted");
    eventually(() -> assertThat(pods("unseen")).as("after the time to live").isEmpty());
    assertThat(namespace.get(JOBS + "unseen").path("status").has("completionTime")).isTrue();
    eventually(
        () ->
            assertThat(namespace.names("jobs"))
                .doesNotContain("unseen-launcher", "dropped-launcher"));
  }

  @Test
  @Order(8)
  void jobThatAQueueHasPlacedRunsOnThroughTheMoveBack() {
    namespace.await(JOBS + "queued", "condition=Suspended");
    assertThat(pods("queued")).isEmpty();
    String placed = "{template: {metadata: {labels: {placed: here}}}}";
    String admit =
        "spec: {runPolicy: {suspend: false}, mpiReplicaSpecs: {Launcher: %s, Worker: %s}}"
            .formatted(placed, placed);
    namespace
        .kubectl("patch", JOBS + "queued", "--type=merge", "-p", Namespace.parse(admit).toString())
        .succeeded();
    namespace.await(JOBS + "queued", "condition=Running");
    assertThat(namespace.kubectl("get", "pods", "-l", "placed=here", "-o=name").out())
        .hasLineCount(2);
    assertThat(namespace.get(CRD).at("/metadata/annotations").toString())
        .contains("Prune=false", "fluxcd.io/prune\":\"disabled");

    String running = pods("queued");
    JsonNode before = namespace.get(JOBS + "queued");
    helm("uninstall", "kubeflow");
    applyMpiOperatorCrd();
    assertThat(namespace.get(JOBS + "queued")).isEqualTo(before);
    assertThat(namespace.get("job/queued-launcher").at("/metadata/finalizers")).isEmpty();
    releaseLauncher("queued");
    namespace.await("job/queued-launcher", "condition=Complete");
    assertThat(log("queued")).contains("rank 1 on queued-worker-0: 1");
    assertThat(pods("queued")).isEqualTo(running);
  }

  @AfterAll
  void removeAll() {
    cluster.run("helm", "uninstall", "kubeflow", "-n", namespace.name(), "--ignore-not-found");
    namespace.kubectl("delete", "jobs", "--all", "--wait=false").succeeded();
    namespace.kubectl("delete", CRD, "--wait=false").succeeded();
  }

  private void applyMpiOperatorCrd() {
    namespace
        .kubectlWith(MPI_OPERATOR_CRD, "apply", "--server-side", "--force-conflicts", "-f", "-")
        .succeeded();
    namespace.await(CRD, "condition=Established");
  }

  private void loadImage(Path scratch) {

    String root = scratch.resolve("root").toString();
    Path archive = scratch.resolve("mpich.tar");
    Command.run(FILES + "/make-root", root).succeeded();
    Command.run(
            TestBedCluster.SCRIPT,
            "pack",
            root,
            "localhost/mpich:1",
            "" + archive,
            "default-command")
        .succeeded();
    cluster.load(archive);
  }

  private void leaveAJobRunning(Path scratch) throws IOException {
    submit("name: old", "", "command: " + WAITS_FOR_FILE, 1, "");
    String key = scratch.resolve("key").toString();
    Command.run("ssh-keygen", "-q", "-tecdsa", "-b521", "-mPEM", "-N", "", "-f", key).succeeded();
    String owner =
        "{apiVersion: kubeflow.org/v2beta1, kind: MPIJob, name: old, controller: true, uid: %s}"
            .formatted(namespace.get(JOBS + "old").at("/metadata/uid"));
    namespace
        .apply(
            Files.readString(FILES.resolve("left-running.yaml"))
                .replace("OWNER", owner)
                .replace("NAMESPACE", namespace.name())
                .replace("GATED", WAITS_FOR_FILE)
                .replace("PUBLIC", base64(key + ".pub"))
                .replace("PRIVATE", base64(key)))
        .succeeded();
    namespace.await("job/old-launcher", "jsonpath={.status.active}=1");
    oldPods = pods("old");
    assertThat(oldPods).hasLineCount(2);
  }

  private static String base64(String file) throws IOException {
    return Base64.getEncoder().encodeToString(Files.readAllBytes(Path.of(file)));
  }

  private void submit(String metadata, String spec, String launcher, int workers, String worker) {
    namespace.apply(manifest(metadata, spec, launcher, workers, worker)).succeeded();
  }

  private void submitOpenMpi(String name, String spec, String launcher, int workers) {
    namespace
        .apply(
            manifest("name: " + name + ", " + AGENT, spec, launcher, workers, "")
                .replace("MPICH", "OpenMPI"))
        .succeeded();
  }

  private static String manifest(
      String metadata, String spec, String launcher, int workers, String worker) {
    String template =
        "template: {spec: {containers: [{name: main, image: 'localhost/mpich:1',"
            + " resources: {requests: {cpu: 100m}}, %s}]}}";
    return """
    apiVersion: kubeflow.org/v2beta1
    kind: MPIJob
    metadata: {%s}
    spec: {mpiImplementation: MPICH, slotsPerWorker: 2,
      mpiReplicaSpecs: {Launcher: {%s}, Worker: {replicas: %d, %s}}, %s}
    """
        .formatted(
            metadata, template.formatted(launcher), workers, template.formatted(worker), spec);
  }

  /** Lets a {@link #WAITS_FOR_FILE} launcher go on. */
  private void releaseLauncher(String job) {
    namespace
        .kubectl("exec", "job/" + job + "-launcher", "--", "/bin/sh", "-c", ": >/tmp/go")
        .succeeded();
  }

  /** Each pod's name and uid. */
  private String pods(String job) {
    return namespace
        .kubectl(
            "get",
            "pods",
            "--selector=training.kubeflow.org/job-name=" + job,
            "--output=jsonpath={range .items[*]}{.metadata.name} {.metadata.uid}{'\\n'}{end}")
        .succeeded();
  }

  private String log(String job) {
    return namespace.kubectl("logs", "job/" + job + "-launcher").succeeded();
  }

  private String events() {
    return namespace.kubectl("events").succeeded();
  }

  private String helm(String... words) {
    return cluster
        .run(
            "", Stream.concat(Stream.of("helm", "-n", namespace.name()), Stream.of(words)).toList())
        .succeeded();
  }
}

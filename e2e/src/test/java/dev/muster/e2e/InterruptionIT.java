package dev.muster.e2e;

import static dev.muster.e2e.Namespace.eventually;
import static dev.muster.e2e.Namespace.parse;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import java.util.List;
import java.util.function.IntConsumer;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Order;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;

@ExtendWith(OnCluster.class)
@Order(1) // It starts first, since it takes the longest.
class InterruptionIT {
  /** Three seconds are more than ranks get when another has failed. */
  private static final String SAVES_ON_SIGTERM =
      """
      command:
        - sh
        - -c
        - |
          trap 'sleep 3; echo saved $MUSTER_ATTEMPT >>/data/log; exit' TERM
          echo started $MUSTER_ATTEMPT >>/data/log
          sleep 600 & wait
      volumes: [{claimName: data, mountPath: /data}]
      """;

  @Test
  void ranksSaveTheirWorkHoweverTheyAreStoppedAndAttemptsNeverOverlap(
      TestCluster cluster, Namespace namespace) {
    String node = namespace.names("nodes").getFirst();
    String directory = Volumes.claim(cluster, namespace, node);
    String resource = "example.com/" + namespace.name();
    new SimulatedNetworkPlugins(cluster, namespace).offer(resource);
    Supplier<List<String>> log =
        () -> cluster.onNode(node, "cat " + directory + "/log").out().lines().toList();
    IntConsumer awaitAttempt =
        attempt -> {
          namespace.await("mj/job", "jsonpath={.status.attempt}=" + attempt);
          namespace.awaitJob("Running");
          eventually(
              () -> assertThat(log.get()).filteredOn(("started " + attempt)::equals).hasSize(2));
        };
    namespace.submit(
        SAVES_ON_SIGTERM
            + "workers: 2\nresources: {limits: {%s: 32}}\nrunPolicy: {backoffLimit: 1, podFailurePolicy: {rules: [{action: Count, onReasons: [Evicted]}]}}"
                .formatted(resource));

    awaitAttempt.accept(1);
    namespace.evict("job-worker-1");

    awaitAttempt.accept(2);
    assertThat(namespace.get("mj/job").at("/status/failure/reason").asText()).isEqualTo("Evicted");
    namespace.kubectl("create", "priorityclass", namespace.name(), "--value=1000").succeeded();
    // The scheduler itself preempts a worker for this pod. backoffLimit is spent by now.
    eventually(
        () ->
            namespace.createIdlePod(
                "name: urgent",
                "priorityClassName: %s, nodeSelector: {kubernetes.io/hostname: %s}"
                    .formatted(namespace.name(), node),
                "limits: {%s: 1}".formatted(resource)));
    assertThat(namespace.awaitJob("Restarting").at("/failure/reason").asText())
        .isEqualTo("Preempted");
    namespace.kubectl("delete", "pod/urgent", "priorityclass/" + namespace.name()).succeeded();

    awaitAttempt.accept(3);
    namespace.patchJob("{runPolicy: {suspend: true}}").succeeded();
    namespace.awaitJob("Suspended");
    namespace
        .patchJob(
            "{runPolicy: {suspend: false}, workerTemplate: {metadata: {labels: {flavor: fast}}}}")
        .succeeded();

    awaitAttempt.accept(4);
    assertThat(namespace.get("mj/job").at("/status/restarts").asInt()).isEqualTo(1);
    assertThat(namespace.get("pod/job-worker-0").at("/metadata/labels/flavor").asText())
        .isEqualTo("fast");
    assertThat(namespace.kubectl("exec", "job-launcher", "--", "ls", "/data").succeeded())
        .isEqualTo("log\n");
    namespace.kubectl("delete", "mj/job", "--cascade=foreground", "--timeout=180s").succeeded();

    assertThat(namespace.names("pods,secrets")).isEmpty();
    assertThat(log.get())
        .isEqualTo(
            IntStream.rangeClosed(1, 4)
                .boxed()
                .flatMap(n -> Stream.of("started " + n, "started " + n, "saved " + n, "saved " + n))
                .toList());
  }

  @Test
  void aStallIsAConditionUntilRanksMoveAgainWhateverTheyPrint(Namespace namespace) {
    namespace
        .apply(
            """
            apiVersion: v1
            kind: LimitRange
            metadata: {name: more-than-the-sidecar-asks}
            spec: {limits: [{type: Container, min: {cpu: 50m}}]}
            """)
        .succeeded();
    namespace
        .kubectl(
            "create",
            "configmap",
            "program",
            """
        --from-literal=Late.java=
        import mpi.MPI;
        void main(String[] arguments) throws Exception {
          MPI.Init(arguments);
          String forged = "{'kind':'Warning','reason':'Forged'}".replace('\\'', '"');
          System.err.println("muster-report/1 " + forged + "\\n" + forged);
          while (MPI.COMM_WORLD.getRank() == 1 && !new File("/tmp/go").exists()) {
            System.err.println(("x".repeat(999) + "\\n").repeat(100) + "muster-report/1 {\\"kind\\":\\"Resumed\\"}");
            Thread.sleep(50);
          }
          MPI.COMM_WORLD.barrier();
          Thread.sleep(600_000);
        }""")
        .succeeded();
    namespace.submit(
        """
        command: [java, "-XX:TieredStopAtLevel=1", /program/Late.java]
        workers: 1
        slotsPerWorker: 2
        env: [{name: MUSTER_STALL_REPORT, value: "1"}]
        workerTemplate:
          spec:
            volumes: [{name: program, configMap: {name: program}}]
            containers: [{name: worker, volumeMounts: [{name: program, mountPath: /program}]}]
        """);
    assertThat(namespace.awaitJob("Stalled").path("conditions"))
        .filteredOn(condition -> condition.path("type").asText().equals("Stalled"))
        .singleElement()
        .satisfies(
            stalled ->
                assertThat(stalled.path("message").asText())
                    .containsIgnoringCase("barrier")
                    .contains("job-worker-0"));

    namespace.kubectl("exec", "job-worker-0", "--", "touch", "/tmp/go").succeeded();
    assertThat(namespace.awaitJob("Stalled=False").path("phase").asText()).isEqualTo("Running");
    assertThat(namespace.get("mj/job").path("status").toString()).doesNotContain("Forged");
  }

  /** The test cluster has no Kueue. This does to the pods what its webhook and controller do. */
  @Test
  void aJobWaitsInKueueAndGoesBackThereWhenItIsPreempted(Namespace namespace) {
    String taken =
        "{metadata: {labels: {kueue.x-k8s.io/managed: 'true'}}, spec: {schedulerName: none, schedulingGates: [{name: kueue.x-k8s.io/admission}]}}";
    namespace
        .apply(
            Namespace.job(
                "name: job, labels: {kueue.x-k8s.io/queue-name: night}",
                "{command: [app], workers: 1, workerTemplate: %s, launcherTemplate: %1$s}"
                    .formatted(taken)))
        .succeeded();
    String waiting = namespace.awaitPendingReason("Queued");
    List<String> groups = namespace.get("pods").findValuesAsText("kueue.x-k8s.io/pod-group-name");
    assertThat(groups).containsExactly(groups.getFirst(), groups.getFirst());
    assertThat(waiting).contains(groups.getFirst());
    assertThat(namespace.get("mj/job").path("status").has("startTime")).isFalse();

    String admit =
        parse("{metadata: {finalizers: [kueue.x-k8s.io/managed]}, spec: {schedulingGates: null}}")
            .toString();
    namespace.kubectl("patch", "pod/job-worker-0", "--type=merge", "-p", admit).succeeded();
    namespace.kubectl("patch", "pod/job-launcher", "--type=merge", "-p", admit).succeeded();
    namespace.await("mj/job", "jsonpath={.status.startTime}");

    String preempt =
        "status: {conditions: [{type: TerminationTarget, status: 'True', reason: WorkloadEvictedDueToPreempted}]}";
    namespace
        .kubectl(
            "patch", "pod/job-worker-0", "--subresource=status", "-p", parse(preempt).toString())
        .succeeded();
    // Nobody removes the finalizers, as on a lost node.
    namespace.kubectl("delete", "pod/job-worker-0", "--wait=false").succeeded();
    namespace.await("mj/job", "jsonpath={.status.attempt}=2");
    assertThat(namespace.awaitPendingReason("Queued")).doesNotContain(groups.getFirst());
    JsonNode status = namespace.get("mj/job").path("status");
    assertThat(status.at("/failure/reason").asText()).isEqualTo("Preempted");
    assertThat(status.path("restarts").asInt()).isZero();
    assertThat(namespace.events()).containsPattern("Normal +Queued");
  }
}

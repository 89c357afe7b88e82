package dev.muster.e2e;

import static dev.muster.e2e.Namespace.eventually;
import static dev.muster.e2e.Namespace.parse;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;
import org.junit.jupiter.api.parallel.Execution;
import org.junit.jupiter.api.parallel.ExecutionMode;
import org.junit.jupiter.api.parallel.Isolated;

@ExtendWith(OnCluster.class)
@Isolated("It stops the operator.")
@Execution(ExecutionMode.SAME_THREAD)
class OperatorIT {
  private static final String SERVICE =
      "/api/v1/namespaces/muster-system/services/muster-operator:http/proxy";

  private static final String RESOURCES =
      "minResources: {type: object, additionalProperties: {x-kubernetes-int-or-string: true}}";

  /** This is all one test, since each change of the chart's values restarts the operator. */
  @Test
  void theChartsValuesShapeNewJobsAndARunningOneOutlivesTheOperator(
      TestCluster cluster, Namespace namespace) {
    namespace.liftPodSecurity();
    String waiting =
        "command: [sh, -c, 'until [ -e /tmp/go ]; do sleep 0.2; done; echo done; %s'], workers: 1";
    // A script that saves its work on SIGTERM and exits with 0 has not done its job.
    String script =
        "command: [app], workers: 1, launcherTemplate: {spec: {containers: [{name: launcher,"
            + " command: [sh, -c, 'trap \"exit 0\" TERM; %s touch /tmp/ready; sleep 600 & wait']}]}}";
    Map<String, String> jobs =
        Map.of(
            "old", waiting.formatted("exit 0") + ", runPolicy: {backoffLimit: 1}",
            "failing", waiting.formatted("exit 3"),
            "deleted", waiting.formatted("exit 0"),
            "cut-short", script.formatted(""),
            "drained",
                script.formatted("mpiexec true &&")
                    + ", runPolicy: {podFailurePolicy: {rules: [{action: FailJob, onReasons: [Evicted]}]}}");
    jobs.forEach(
        (name, spec) ->
            namespace.apply(Namespace.job("name: " + name, "{" + spec + "}")).succeeded());
    jobs.keySet().forEach(name -> namespace.await("mj/" + name, "condition=Running"));
    for (String pod : List.of("cut-short-launcher", "drained-launcher")) {
      eventually(() -> namespace.kubectl("exec", pod, "--", "ls", "/tmp/ready").succeeded());
    }
    try {
      Chart.upgrade(cluster, "replicas=0");
      // The container may end before touch has been seen to exit.
      namespace.kubectl("exec", "old-worker-0", "--", "touch", "/tmp/go");
      namespace.kubectl("exec", "failing-worker-0", "--", "touch", "/tmp/go");
      namespace.await("pod/old-launcher", "jsonpath={.status.phase}=Succeeded");
      assertThat(namespace.kubectl("logs", "old-launcher").out()).isEqualTo("done\n");
      namespace.await("pod/failing-launcher", "jsonpath={.status.phase}=Failed");
      namespace.await("pod/failing-worker-0", "jsonpath={.status.phase}=Succeeded");
      // An eviction within a second of a container's end may be its cause.
      Instant later = Instant.now().plusSeconds(2);
      eventually(() -> assertThat(Instant.now()).isAfter(later));
      List.of("failing-launcher", "failing-worker-0", "drained-launcher").forEach(namespace::evict);
      namespace.kubectl("delete", "pods", "--all", "--wait=false").succeeded();
      namespace.kubectl("delete", "mj/deleted").succeeded();
      // This is a kubelet's last step, after which only a finalizer keeps a pod.
      eventually(
          () ->
              assertThat(namespace.get("pods").findValuesAsText("deletionGracePeriodSeconds"))
                  .hasSize(10)
                  .containsOnly("0"));
      assertThat(namespace.get("mj/old").at("/status/phase").asText()).isEqualTo("Running");

      Chart.upgrade(
          cluster,
          "replicas=1,gangScheduler=volcano,networkPolicy.enabled=true,hostNetwork.namespaces={default,other}");
      namespace.await("mj/old", "condition=Succeeded");
      assertThat(namespace.get("mj/old").at("/status/attempt").asInt()).isOne();
      namespace.await("mj/failing", "jsonpath={.status.failure.reason}=RankFailed");
      namespace.await("mj/cut-short", "jsonpath={.status.failure.reason}=PodDeleted");
      namespace.await("mj/drained", "jsonpath={.status.failure.reason}=Evicted");
      eventually(() -> assertThat(namespace.names("pods")).isEmpty());
      aFinishedJobStaysSo(namespace);
      eventually(
          () ->
              assertThat(cluster.run("kubectl", "get", "--raw", SERVICE + "/metrics").succeeded())
                  .contains(
                      "muster_jobs_succeeded_total 1.0",
                      "muster_jobs_restarted_total{reason=\"NodeLost\"} 0.0",
                      "muster_job_start_seconds_bucket{le=\"10.0\"}")
                  .containsPattern("muster_jobs\\{phase=\"succeeded\"} [1-9]"));
      assertThat(cluster.run("kubectl", "get", "--raw", SERVICE + "/health/ready").succeeded())
          .contains("watches", "UP");
      hostNetworkingIsForListedNamespaces(namespace);
      volcanoGetsAPodGroup(namespace);

      Chart.upgrade(cluster, "gangScheduler=default-scheduler");
      schedulerPluginsGetsAPodGroup(namespace);
    } finally {
      Chart.upgrade(
          cluster,
          "replicas=1,gangScheduler=,networkPolicy.enabled=false,hostNetwork.namespaces={*}");
    }
  }

  private static void aFinishedJobStaysSo(Namespace namespace) {

    namespace
        .kubectl(
            "patch",
            "mj/old",
            "--type=merge",
            "-p",
            parse("spec: {runPolicy: {backoffLimit: 5, suspend: true}}").toString())
        .succeeded();
    namespace.await("mj/old", "jsonpath={.status.observedGeneration}=2");
    assertThat(namespace.get("mj/old").at("/status/phase").asText()).isEqualTo("Succeeded");
    assertThat(namespace.names("pods")).isEmpty();
  }

  private static void hostNetworkingIsForListedNamespaces(Namespace namespace) {
    namespace.submit("{command: [app], workers: 1, workerTemplate: {spec: {hostNetwork: true}}}");
    assertThat(namespace.awaitPendingReason("HostNetworkForbidden"))
        .contains(namespace.name(), "hostNetwork.namespaces");
    assertThat(namespace.names("pods,networkpolicies")).isEmpty();
    namespace.kubectl("delete", "mj/job").succeeded();
  }

  /** Neither gang scheduler runs here. The API server holds each group to its kind's fields. */
  private static void volcanoGetsAPodGroup(Namespace namespace) {
    String group = "podgroups.scheduling.volcano.sh";
    namespace.submit(
        "{command: ['true'], workers: 1, resources: {requests: {cpu: 100m}}, runPolicy: {schedulingPolicy: {queue: night}}}");
    assertThat(namespace.awaitPendingReason("NoGangScheduler")).contains("scheduling.volcano.sh");
    namespace.installKind(
        "scheduling.volcano.sh/v1beta1",
        "PodGroup",
        "podgroups",
        "minMember: {type: integer}, queue: {type: string}, priorityClassName: {type: string}, "
            + RESOURCES);
    namespace.awaitJob("Created");

    assertThat(namespace.get(group + "/job").path("spec"))
        .isEqualTo(
            parse(
                "{minMember: 2, queue: night, minResources: {cpu: '0.205', memory: '142606336'}}"));
    assertThat(namespace.get("pods").findValuesAsText("schedulerName"))
        .containsExactly("volcano", "volcano");
    JsonNode own = parse("matchLabels: {muster.dev/job: job}");
    assertThat(namespace.get("networkpolicy/job").findValues("podSelector"))
        .containsExactly(own, own);

    namespace
        .patchJob("{runPolicy: {suspend: true, schedulingPolicy: {scheduleTimeoutSeconds: 30}}}")
        .succeeded();
    eventually(() -> assertThat(namespace.names("pods,networkpolicies," + group)).isEmpty());
  }

  private static void schedulerPluginsGetsAPodGroup(Namespace namespace) {
    String group = "podgroups.scheduling.x-k8s.io";
    namespace.installKind(
        "scheduling.x-k8s.io/v1alpha1",
        "PodGroup",
        "podgroups",
        "minMember: {type: integer}, scheduleTimeoutSeconds: {type: integer}, " + RESOURCES);
    namespace
        .apply(
            parse(
                    "{apiVersion: networking.k8s.io/v1, kind: NetworkPolicy, metadata: {name: job}, spec: {podSelector: {}}}")
                .toString())
        .succeeded();
    namespace.patchJob("{runPolicy: {suspend: false}}").succeeded();
    assertThat(namespace.awaitPendingReason("NameTaken")).contains("NetworkPolicy job");
    assertThat(namespace.get(group + "/job").path("spec"))
        .isEqualTo(
            parse(
                "{minMember: 2, scheduleTimeoutSeconds: 30, minResources: {cpu: '0.205', memory: '142606336'}}"));

    namespace.kubectl("delete", "networkpolicy/job").succeeded();
    assertThat(namespace.awaitJob("Succeeded").has("warnings")).isFalse();
    assertThat(namespace.get("pod/job-launcher").findValuesAsText("scheduling.x-k8s.io/pod-group"))
        .containsExactly("job");
    eventually(() -> assertThat(namespace.names("networkpolicies," + group)).isEmpty());
  }

  @Test
  void theOperatorCannotListOrWatchSecrets(TestCluster cluster) {
    String operator = "--as=system:serviceaccount:muster-system:muster-operator";
    assertThat(cluster.run("kubectl", "auth", "can-i", "--list", operator).succeeded().lines())
        .filteredOn(rule -> rule.startsWith("secrets") || rule.startsWith("*"))
        .isNotEmpty()
        .noneMatch(rule -> rule.matches(".*\\[.*(list|watch|\\*).*]"));
  }
}

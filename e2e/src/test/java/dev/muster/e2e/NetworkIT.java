package dev.muster.e2e;

import static dev.muster.e2e.Namespace.eventually;
import static dev.muster.e2e.Namespace.parse;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import java.io.IOException;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;

/**
 * Runs the example of each network mode. No node has an RDMA device, so verbs can only be seen to
 * fail.
 */
@ExtendWith(OnCluster.class)
class NetworkIT {
  @Test
  void twoJobsShareOneNodesNetworkOncePodSecurityAllowsIt(TestCluster cluster, Namespace namespace)
      throws IOException {
    new SimulatedNetworkPlugins(cluster, namespace).offer("rdma/hca");
    String node =
        "nodeSelector: {kubernetes.io/hostname: %s}".formatted(namespace.names("nodes").getFirst());
    namespace.submitExample("network/host.yaml", "workerTemplate: {spec: {%s}}".formatted(node));
    assertThat(namespace.awaitPendingReason("PodRefused"))
        .contains("violates PodSecurity", "level privileged");
    namespace.patchJob("{runPolicy: {suspend: true, cleanPodPolicy: None}}").succeeded();

    namespace.liftPodSecurity();
    String other =
        "{command: [sleep, '600'], workers: 1, workerTemplate: {spec: {hostNetwork: true, %s}}}"
            .formatted(node);
    namespace.apply(Namespace.job("name: other", Namespace.forBusyNodes(other))).succeeded();
    namespace.await("mj/other", "condition=Running");
    namespace.patchJob("{runPolicy: {suspend: false}}").succeeded();
    JsonNode status = namespace.awaitJob("Succeeded");

    assertThat(namespace.launcherLog()).contains("3.14159");
    assertThat(namespace.get("pods").findValuesAsText("hostPort"))
        .hasSize(3)
        .doesNotHaveDuplicates();
    JsonNode worker = namespace.get("pod/job-worker-1");
    assertThat(worker.at("/status/podIP")).isEqualTo(worker.at("/status/hostIP"));
    assertThat(worker.at("/spec/containers/0/resources/limits")).isEqualTo(parse("rdma/hca: '1'"));
    assertThat(status.path("fabrics")).isEqualTo(parse("[tcp]"));
    eventually(() -> assertThat(namespace.events()).containsPattern("Warning +Verbs"));
  }

  @Test
  void aJobSaysWhatItLacksAndThenRunsOnItsSecondInterface(TestCluster cluster, Namespace namespace)
      throws IOException {
    SimulatedNetworkPlugins plugins = new SimulatedNetworkPlugins(cluster, namespace);
    String resource = "example.com/" + namespace.name();
    // Only ranks talk on net1, and they alone know its addresses.
    namespace.submitExample(
        "network/sriov.yaml",
        """
        command:
          - sh
          - -ec
          - |
            cd $(MUSTER_HOME)
            jre/bin/java --enable-native-access=ALL-UNNAMED -cp lib/mpi.jar:examples/pi.jar Pi
            [ "$(awk '$1 == "net1:" { print $3 }' /proc/net/dev)" -gt 4 ] && echo "used $MUSTER_IFACE"
            exec sleep 600
        """);
    assertThat(namespace.awaitPendingReason("AttachmentNotFound"))
        .contains(namespace.name() + "/roce");
    assertThat(namespace.names("pods")).isEmpty();

    plugins.installDefinitionKind();
    plugins.define("roce", resource);
    assertThat(namespace.awaitPendingReason("Unschedulable"))
        .contains("which nodes offer " + resource);

    plugins.offer(resource);
    assertThat(namespace.awaitPendingReason("NetworkNotAttached"))
        .contains("job-worker-0", "Multus");
    assertThat(
            namespace
                .get("pod/job-worker-0")
                .at("/metadata/annotations/k8s.v1.cni.cncf.io~1networks")
                .asText())
        .isEqualTo("roce");

    plugins.attach("job-worker-0", "roce", "10.201.0.1");
    plugins.attach("job-worker-1", "roce", "10.201.0.2");
    namespace.awaitJob("Running");
    eventually(
        () ->
            assertThat(namespace.launcherLog().lines()).filteredOn("used net1"::equals).hasSize(2));
    eventually(
        () ->
            assertThat(namespace.kubectl("get", "mj").out()).containsPattern("Running .*\"tcp\""));
  }

  @Test
  void aRequiredFabricIsCheckedBeforeTheProgramStarts(TestCluster cluster, Namespace namespace)
      throws IOException {
    new SimulatedNetworkPlugins(cluster, namespace).offer("rdma/hca");
    namespace.submitExample(
        "network/pod.yaml",
        "{command: [echo, the program ran], runPolicy: {cleanPodPolicy: None}}");
    JsonNode failure = namespace.awaitJob("Failed").path("failure");

    assertThat(failure.path("reason").asText()).as("%s", failure).startsWith("Verbs");
    assertThat(failure.path("message").asText()).contains("RDMA device");
    assertThat(failure.path("pod").asText()).startsWith("job-worker-");
    assertThat(failure.path("node"))
        .isEqualTo(namespace.get("pod/" + failure.path("pod").asText()).at("/spec/nodeName"));
    assertThat(namespace.launcherLog()).doesNotContain("the program ran");
  }

  @Test
  void musterCheckRunsAsAJob(Namespace namespace) throws IOException {
    namespace.submitExample("network/check.yaml", "{}");

    assertThat(namespace.awaitJob("Succeeded").path("fabrics")).isEqualTo(parse("[tcp]"));
    assertThat(namespace.launcherLog()).contains("job-worker-0", "job-worker-1", "tcp");
  }
}

package dev.muster.e2e;

import static dev.muster.e2e.Namespace.eventually;
import static dev.muster.e2e.Namespace.parse;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import com.fasterxml.jackson.databind.JsonNode;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Random;
import java.util.concurrent.atomic.AtomicReference;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.api.parallel.Isolated;

@ExtendWith(OnCluster.class)
@Isolated("It kills the operator and a node.")
class DisruptionIT {
  /**
   * How many leaders are killed. Each costs the 30 s of a Lease, and OperatorCrashTest tries
   * thousands of points without a cluster.
   */
  private static final int KILLS = Integer.getInteger("e2e.kills", 3);

  /** Tests both at once, since each mostly waits for a lease to run out. */
  @Test
  @Tag("long")
  void everyJobEndsOnceThoughANodeIsLostAndLeadersAreKilled(
      TestCluster cluster, Namespace namespace, @TempDir Path shared)
      throws InterruptedException, IOException {
    assumeTrue(
        cluster instanceof TestBedCluster, "It needs the test bed, and so root, to stop a node.");
    TestBedCluster bed = (TestBedCluster) cluster;
    String safe = leaderPod(cluster).at("/spec/nodeName").asText();
    String lost =
        namespace.names("nodes").stream()
            .filter(node -> !node.equals(safe))
            .findFirst()
            .orElseThrow();
    LostNode node = new LostNode(bed, namespace, safe, lost, shared);
    try {
      namespace.kubectl("cordon", lost).succeeded();
      Chart.upgrade(cluster, "replicas=2,kubeflow.enabled=true");
      namespace.kubectl("uncordon", lost).succeeded();
      node.cutOff();
      killLeadersWhileJobsRun(cluster, namespace, safe);
      node.jobsWithAReachablePodRestartByThemselves();
      node.othersWaitUntilTheNodeIsOutOfService();
    } finally {
      node.restore();
      Chart.upgrade(cluster, "replicas=1,kubeflow.enabled=false");
      namespace.kubectl("delete", "crd/mpijobs.kubeflow.org", "--ignore-not-found").succeeded();
    }
  }

  private static void killLeadersWhileJobsRun(TestCluster cluster, Namespace namespace, String node)
      throws InterruptedException {
    Random random = new Random(5);
    for (int job = 0; job < KILLS; job++) {
      // In turn, a job never succeeds, succeeds in attempt 2, and succeeds in attempt 1.
      namespace
          .apply(
              Namespace.job(
                  "name: job" + job,
                  "{command: [sh, -c, 'echo ran; [ $MUSTER_ATTEMPT = %d ]'], workers: 1, runPolicy: {backoffLimit: 1}}"
                      .formatted(3 - job % 3)))
          .succeeded();
      JsonNode leader = leaderPod(cluster);
      String name = leader.at("/metadata/name").asText();
      String container =
          leader
              .at("/status/containerStatuses/0/containerID")
              .asText()
              .replace("containerd://", "");
      Thread.sleep(random.nextInt(3_000)); // This only chooses when to kill.
      cluster.onNode(node, "ctr -n k8s.io tasks kill --signal KILL " + container).succeeded();
      cluster.run("kubectl", Chart.IN_ITS_NAMESPACE, "delete", "pod", name, "--force").succeeded();
      eventually(() -> assertThat(leader(cluster)).isNotIn(name, ""));
    }
    for (int job = 0; job < KILLS; job++) {
      namespace.await("mj/job" + job, job % 3 == 0 ? "condition=Failed" : "condition=Succeeded");
      assertThat(namespace.get("mj/job" + job).at("/status/attempt").asInt())
          .isEqualTo(job % 3 == 2 ? 1 : 2);
      assertThat(namespace.kubectl("logs", "job" + job + "-launcher").out().lines())
          .containsOnlyOnce("ran");
    }
  }

  private static String leader(TestCluster cluster) {
    return cluster
        .run(
            "kubectl",
            Chart.IN_ITS_NAMESPACE,
            "get",
            "lease/muster-operator",
            "-o=jsonpath={.spec.holderIdentity}")
        .succeeded();
  }

  private static JsonNode leaderPod(TestCluster cluster) {
    AtomicReference<JsonNode> pod = new AtomicReference<>();
    eventually(
        () -> {
          pod.set(
              parse(
                  cluster
                      .run(
                          "kubectl",
                          Chart.IN_ITS_NAMESPACE,
                          "get",
                          "pod/" + leader(cluster),
                          "-o=json")
                      .succeeded()));
          assertThat(pod.get().at("/status/containerStatuses/0/state").has("running")).isTrue();
        });
    return pod.get();
  }
}

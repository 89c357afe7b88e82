package dev.muster.e2e;

import static dev.muster.e2e.Namespace.eventually;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.TextNode;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.Map;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.api.parallel.Isolated;

/**
 * A node loses its network, and goes on running its pods. Each rank locks a file that all nodes
 * share, so it finds out if a rank of an earlier attempt still runs.
 */
@ExtendWith(OnCluster.class)
@Isolated("It cuts a node off.")
@Tag("long")
class InPlaceLostNodeIT {
  private static final String RANK =
      """
      exec 9>>/shared/JOB
      for other in /shared/JOB-*; do
        [ "$other" = /shared/JOB-$MUSTER_ATTEMPT ] || [ ! -e "$other" ] || flock -n "$other" true || echo beside >&9
      done
      exec 8>>/shared/JOB-$MUSTER_ATTEMPT; flock -s 8
      echo $MUSTER_ATTEMPT of $WORLD_SIZE >&9; exec sleep 900
      """;

  @TempDir Path shared;

  @Test
  void onlyThePodsOnTheLostNodeAreReplacedAndNoAttemptsOverlap(
      TestCluster cluster, Namespace namespace) throws IOException {
    assumeTrue(
        cluster instanceof TestBedCluster, "It needs the test bed, and so root, to stop a node.");
    Files.setPosixFilePermissions(shared, PosixFilePermissions.fromString("rwxrwxrwx"));
    namespace.liftPodSecurity();
    String safe =
        cluster
            .run(
                "kubectl",
                Chart.IN_ITS_NAMESPACE,
                "get",
                "pods",
                "--field-selector=status.phase=Running",
                "-o=jsonpath={.items[0].spec.nodeName}")
            .succeeded();
    String lost =
        namespace.names("nodes").stream()
            .filter(node -> !node.equals(safe))
            .findFirst()
            .orElseThrow();
    String oneOnEachNode =
        "affinity: {podAntiAffinity: {requiredDuringSchedulingIgnoredDuringExecution: [{topologyKey: kubernetes.io/hostname,"
            + " labelSelector: {matchLabels: {muster.dev/job: elastic, muster.dev/role: worker}}}]}}";
    submit(namespace, "worker", "workers: 1", prefers(safe), prefers(lost));
    submit(namespace, "launcher", "workers: 1", prefers(lost), prefers(safe));
    submit(namespace, "elastic", "workers: 2, minWorkers: 1", prefers(safe), oneOnEachNode);
    awaitRanks("worker", "1 of 1");
    awaitRanks("launcher", "1 of 1");
    awaitRanks("elastic", "1 of 2", "1 of 2");
    Map<String, String> before = InPlaceIT.uids(namespace);
    String lostWorker =
        namespace
            .kubectl(
                "get",
                "pods",
                "-l",
                "muster.dev/job=elastic",
                "--field-selector=spec.nodeName=" + lost,
                "-o=jsonpath={.items[*].metadata.name}")
            .succeeded();

    cluster.onNode(lost, "ip link set eth0 down").succeeded();
    try {
      awaitRanks("elastic", "1 of 2", "1 of 2", "2 of 1");
      awaitRanks("worker", "1 of 1", "2 of 1");
      awaitRanks("launcher", "1 of 1", "2 of 1");
      assertThat(InPlaceIT.replacedSince(before, namespace))
          .containsExactlyInAnyOrder("worker-worker-0", "launcher-launcher", lostWorker);
      for (JsonNode job : namespace.get("mj").path("items")) {
        assertThat(job.at("/status/failure/reason").asText()).isEqualTo("NodeLost");
        assertThat(job.at("/status/restarts").asInt()).isZero();
      }
    } finally {
      ((TestBedCluster) cluster).power(lost, false);
      ((TestBedCluster) cluster).power(lost, true);
    }
    awaitRanks("elastic", "1 of 2", "1 of 2", "2 of 1", "3 of 2", "3 of 2");
  }

  private void awaitRanks(String job, String... lines) {
    Path file = shared.resolve(job);
    eventually(
        () ->
            assertThat(file)
                .exists()
                .content()
                .contains(lines[lines.length - 1])
                .hasLineCount(lines.length));
    assertThat(file).content().as(job).isEqualTo(String.join("\n", lines) + "\n");
  }

  private void submit(
      Namespace namespace, String name, String size, String launcher, String worker) {
    String spec =
        """
        {command: [sh, -c, %s], %s, runPolicy: {restartStrategy: InPlace},
         launcherTemplate: {spec: {%s, containers: [{name: launcher}]}},
         workerTemplate: {spec: {%s, terminationGracePeriodSeconds: 1,
           volumes: [{name: shared, hostPath: {path: '%s'}}],
           containers: [{name: worker, volumeMounts: [{name: shared, mountPath: /shared}]}]}}}
        """
            .formatted(new TextNode(RANK.replace("JOB", name)), size, launcher, worker, shared);
    namespace.apply(Namespace.job("name: " + name, Namespace.forBusyNodes(spec))).succeeded();
  }

  private static String prefers(String node) {
    return ("affinity: {nodeAffinity: {preferredDuringSchedulingIgnoredDuringExecution: [{weight: 100,"
            + " preference: {matchFields: [{key: metadata.name, operator: In, values: [%s]}]}}]}}")
        .formatted(node);
  }
}

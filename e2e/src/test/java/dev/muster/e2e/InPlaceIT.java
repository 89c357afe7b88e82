package dev.muster.e2e;

import static dev.muster.e2e.Namespace.eventually;
import static dev.muster.e2e.Namespace.parse;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.TextNode;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;

/** Jobs that restart in the pods that they have, after a failure or for a change of size. */
@ExtendWith(OnCluster.class)
class InPlaceIT {
  /** A rank that saves its work on SIGTERM, and runs what the test writes to /tmp/do. */
  private static final String RANK =
      """
      trap 'echo saved $MUSTER_ATTEMPT; exit 0' TERM
      rm -f /tmp/do; mkfifo /tmp/do
      echo started $MUSTER_ATTEMPT of $WORLD_SIZE
      cat /tmp/do >/tmp/script & wait
      . /tmp/script
      """;

  @Test
  void anElasticJobFollowsItsRoomAndItsSpecAndOutlastsACrashAndADrain(Namespace namespace) {
    String node = namespace.names("nodes").getFirst();
    String resource = "example.com/" + namespace.name();
    offer(namespace, node, resource, 2);
    namespace.submit(
        """
        command: [sh, -c, %s]
        workers: 3
        minWorkers: 2
        resources: {limits: {%s: 1}}
        runPolicy: {restartStrategy: InPlace, backoffLimit: 1}
        """
            .formatted(new TextNode(RANK), resource));
    awaitRanks(namespace, 1, 2);
    assertThat(namespace.awaitJob("Scaled=False").toString()).contains("2 of 3", "Insufficient");
    Map<String, String> before = uids(namespace);

    tell(namespace, "job-worker-0", "kill -9 $$");
    JsonNode status = awaitRanks(namespace, 2, 2);
    assertThat(status.at("/failure/reason").asText()).isEqualTo("RankKilled");
    assertThat(status.path("lastOutput").asText()).contains("started 1 of 2");

    offer(namespace, node, resource, 3);
    awaitRanks(namespace, 3, 3);
    assertThat(uids(namespace)).isEqualTo(before);

    offer(namespace, node, resource, 2);
    namespace.evict("job-worker-1");
    assertThat(awaitRanks(namespace, 4, 2).at("/failure/reason").asText()).isEqualTo("Evicted");

    // The last worker goes, and leaves its room to the one that was evicted.
    namespace.kubectl("scale", "mj/job", "--replicas=2").succeeded();
    assertThat(awaitRanks(namespace, 5, 2).path("restarts").asInt()).isOne();
    eventually(
        () ->
            assertThat(namespace.names("pods"))
                .containsExactly("job-launcher", "job-worker-0", "job-worker-1"));
    assertThat(replacedSince(before, namespace)).containsExactly("job-worker-1");

    tell(namespace, "job-worker-0", "exit 0");
    tell(namespace, "job-worker-1", "exit 0");
    assertThat(namespace.awaitJob("Succeeded").path("attempt").asInt()).isEqualTo(5);
    assertThat(rankLines(namespace))
        .as("every rank that ran was let save its work, before the next attempt")
        .containsExactly(
            "started 1 of 2",
            "started 1 of 2",
            "saved 1",
            "started 2 of 2",
            "started 2 of 2",
            "saved 2",
            "saved 2",
            "started 3 of 3",
            "started 3 of 3",
            "started 3 of 3",
            "saved 3",
            "saved 3",
            "saved 3",
            "started 4 of 2",
            "started 4 of 2",
            "saved 4",
            "saved 4",
            "started 5 of 2",
            "started 5 of 2");
    assertThat(namespace.events()).containsPattern("Normal +Resizing .* from 2 to 3");
  }

  @Test
  @Tag("long")
  void aScriptOutlastsADeletedWorkerAndItsLauncherUntilAFatalExitCode(Namespace namespace) {
    namespace.submit(
        """
        workers: 2
        launcherTemplate:
          spec:
            containers: [{name: launcher, command: [sh, -c, 'echo script $MUSTER_ATTEMPT; mpiexec sh -c "$0"', %s]}]
        runPolicy:
          restartStrategy: InPlace
          backoffLimit: 5
          podFailurePolicy: {rules: [{action: FailJob, onExitCodes: {operator: In, values: [42]}}]}
        """
            .formatted(new TextNode(RANK)));
    awaitRanks(namespace, 1, 2);

    Map<String, String> before = uids(namespace);
    namespace.kubectl("delete", "pod/job-worker-1", "--wait=false").succeeded();
    assertThat(awaitRanks(namespace, 2, 2).at("/failure/reason").asText()).isEqualTo("PodDeleted");
    assertThat(replacedSince(before, namespace)).containsExactly("job-worker-1");
    assertThat(namespace.launcherLog()).containsSubsequence("script 1", "saved 1", "script 2");

    before = uids(namespace);
    namespace.evict("job-launcher");
    awaitRanks(namespace, 3, 2);
    namespace.kill("job-launcher");
    awaitRanks(namespace, 4, 2);
    assertThat(replacedSince(before, namespace)).containsExactly("job-launcher");

    tell(namespace, "job-worker-1", "exit 42");
    JsonNode status = namespace.awaitJob("Failed");
    assertThat(status.path("restarts").asInt()).as("the deletion and the kill").isEqualTo(2);
    assertThat(status.at("/failure/rank").asInt()).isOne();
    namespace.await(
        "pod/job-launcher", "jsonpath={.status.containerStatuses[0].state.terminated.exitCode}=42");
    eventually(() -> assertThat(namespace.names("pods")).containsExactly("job-launcher"));
  }

  @Test
  @Tag("long")
  void theElasticExampleStartsWithinAQuotaAndGrowsWithItAndWithItsSpec(Namespace namespace)
      throws IOException {
    namespace.kubectl("create", "quota", "pods", "--hard=pods=3").succeeded();
    namespace.await("quota/pods", "jsonpath={.status.hard.pods}=3");
    namespace.submitExample("elastic/mpijob.yaml", "{}");
    eventually(() -> assertThat(log(namespace)).contains("attempt 1: rank 1 of 2"));
    assertThat(namespace.awaitJob("Scaled=False").toString()).contains("exceeded quota");

    namespace
        .kubectl("patch", "quota/pods", "-p", "{\"spec\":{\"hard\":{\"pods\":9}}}")
        .succeeded();
    eventually(() -> assertThat(log(namespace)).contains("attempt 2: rank 2 of 3"));
    namespace.kubectl("scale", "mj/job", "--replicas=5").succeeded();
    eventually(() -> assertThat(log(namespace)).contains("attempt 3: rank 4 of 5"));
    assertThat(namespace.awaitJob("Scaled").path("restarts").asInt()).isZero();
    assertThat(
            namespace
                .kubectl("get", "mj/job", "--subresource=scale", "-o=jsonpath={.status.replicas}")
                .succeeded())
        .isEqualTo("5");
  }

  @Test
  @Tag("long")
  void theHeatExampleResumesFromTheCheckpointInItsPod(Namespace namespace) throws IOException {
    namespace.submitExample("heat/in-place.yaml", "{}");
    assertThat(namespace.awaitJob("Succeeded").path("restarts").asInt()).isOne();
    assertThat(namespace.launcherLog())
        .containsSubsequence("crashing at step 600", "resuming after step 500\nheat: 1000 steps");
  }

  @Test
  @Tag("long")
  void aPodThatExceedsItsOwnStorageIsNoDisruption(Namespace namespace) {
    namespace.submit(
        """
        command: [sh, -c, 'head -c 20000000 /dev/zero >/scratch/large; sleep 600']
        workers: 1
        runPolicy: {restartStrategy: InPlace}
        workerTemplate:
          spec:
            volumes: [{name: scratch, emptyDir: {sizeLimit: 1Mi}}]
            containers: [{name: worker, volumeMounts: [{name: scratch, mountPath: /scratch}]}]
        """);
    JsonNode status = namespace.awaitJob("Failed");
    assertThat(status.at("/failure/reason").asText()).isEqualTo("Evicted");
    assertThat(status.path("attempt").asInt()).isOne();
  }

  private static void offer(Namespace namespace, String node, String resource, int count) {
    String capacity = parse("status: {capacity: {%s: '%d'}}".formatted(resource, count)).toString();
    namespace
        .kubectl("patch", "node", node, "--subresource=status", "--type=merge", "-p", capacity)
        .succeeded();
    String allocatable = "{.status.allocatable." + resource.replace(".", "\\.") + "}";
    namespace.await("node/" + node, "jsonpath=" + allocatable + "=" + count);
  }

  /** Waits until all ranks of an attempt run, and returns the job's status. */
  private static JsonNode awaitRanks(Namespace namespace, int attempt, int workers) {
    namespace.await("mj/job", "jsonpath={.status.startedAttempt}=" + attempt);
    JsonNode status = namespace.awaitJob("Running");
    assertThat(status.path("workers").asInt()).as("%s", status).isEqualTo(workers);
    String line = "started " + attempt + " of " + workers;
    eventually(() -> assertThat(rankLines(namespace)).filteredOn(line::equals).hasSize(workers));
    return status;
  }

  private static void tell(Namespace namespace, String worker, String script) {
    namespace.kubectl("exec", worker, "--", "sh", "-c", "echo \"$0\" >/tmp/do", script).succeeded();
  }

  private static String log(Namespace namespace) {
    return namespace.kubectl("logs", "job-launcher").out();
  }

  private static List<String> rankLines(Namespace namespace) {
    return log(namespace).lines().filter(line -> line.matches("(started|saved) .*")).toList();
  }

  /** The uid of each pod, by its name. */
  static Map<String, String> uids(Namespace namespace) {
    return namespace
        .get("pods")
        .path("items")
        .valueStream()
        .collect(
            Collectors.toMap(
                pod -> pod.at("/metadata/name").asText(), pod -> pod.at("/metadata/uid").asText()));
  }

  static List<String> replacedSince(Map<String, String> before, Namespace namespace) {
    return uids(namespace).entrySet().stream()
        .filter(pod -> !pod.getValue().equals(before.get(pod.getKey())))
        .map(Map.Entry::getKey)
        .toList();
  }
}

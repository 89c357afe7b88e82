package dev.muster.e2e;

import static dev.muster.e2e.Namespace.eventually;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.List;

/**
 * Jobs of both kinds, with pods on a node that loses its network and goes on running them. Each
 * job's rank locks a file that all nodes share, so it finds out if an earlier one still runs.
 *
 * @param safe the node that stays
 * @param lost the one that is lost
 */
record LostNode(TestBedCluster bed, Namespace namespace, String safe, String lost, Path shared) {

  private static final String OUT_OF_SERVICE = "node.kubernetes.io/out-of-service";
  private static final String RANK =
      "sh, -c, 'exec 9>>/shared/%1$s; flock -n 9 && echo alone >&9 || echo beside >&9;"
          + " echo attempt $MUSTER_ATTEMPT; exec sleep 900'";
  private static final List<String> JOBS = List.of("job", "whole", "kf-worker", "kf-launcher");

  /** Starts the jobs, and takes the node's network interface down. */
  void cutOff() throws IOException {
    Files.setPosixFilePermissions(shared, PosixFilePermissions.fromString("rwxrwxrwx"));
    namespace.liftPodSecurity();
    submit("job", safe, lost);
    submit("whole", lost, lost);
    submitKubeflow("kf-worker", safe, lost);
    submitKubeflow("kf-launcher", lost, safe);
    JOBS.forEach(job -> awaitRanks(job, 1));
    namespace.kubectl("cordon", lost).succeeded();
    bed.onNode(lost, "ip link set eth0 down").succeeded();
    // Suspend and resume the job, as a queue does. Its pods are deleted, and their grace period
    // runs out.
    suspendWhole(true);
    namespace.await("mj/whole", "condition=Suspended");
    suspendWhole(false);
  }

  /** The end of a launcher proves that its ranks have ended, one host timeout later. */
  void jobsWithAReachablePodRestartByThemselves() {
    awaitRanks("job", 2);
    JsonNode status = namespace.awaitJob("Running");
    assertThat(status.at("/failure/reason").asText()).isEqualTo("NodeLost");
    assertThat(status.at("/failure/node").asText()).isEqualTo(lost);
    assertThat(status.path("lastOutput").asText()).contains("attempt 1");
    awaitRanks("kf-worker", 2);
  }

  void othersWaitUntilTheNodeIsOutOfService() throws IOException {
    // A leader that is killed just after it has stored this status never records its event.
    String running = "-o=jsonpath={.status.conditions[?(@.type==\"Running\")]}";
    eventually(
        () ->
            assertThat(namespace.kubectl("get", "mj/whole", running).succeeded())
                .contains("NodeUnreachable", lost, OUT_OF_SERVICE));
    eventually(
        () ->
            assertThat(namespace.kubectl("events").succeeded())
                .containsPattern("NodeUnreachable +MPIJob/kf-launcher .* " + lost));
    assertThat(Command.run("flock", "-n", shared + "/whole", "true").exitCode())
        .as("its rank holds the lock")
        .isOne();
    assertThat(namespace.get("mj/whole").at("/status/attempt").asInt()).isOne();
    assertThat(Files.readAllLines(shared.resolve("kf-launcher"))).hasSize(1);

    bed.power(lost, false);
    namespace
        .kubectl("taint", "node", lost, OUT_OF_SERVICE + "=nodeshutdown:NoExecute")
        .succeeded();
    awaitRanks("whole", 2);
    awaitRanks("kf-launcher", 2);
  }

  void restore() {
    namespace.kubectl("delete", "mj,mpijobs.kubeflow.org", "--all", "--wait=false");
    bed.power(lost, false);
    namespace.kubectl("taint", "node", lost, OUT_OF_SERVICE + "-");
    bed.power(lost, true);
    namespace.kubectl("uncordon", lost).succeeded();
  }

  private void awaitRanks(String job, int started) {
    Path file = shared.resolve(job);
    eventually(() -> assertThat(file).exists().content().hasLineCount(started));
    assertThat(file).content().as(job).isEqualTo("alone\n".repeat(started));
  }

  private void suspendWhole(boolean suspend) {
    namespace.patchJob("whole", "{runPolicy: {suspend: %b}}".formatted(suspend)).succeeded();
  }

  private void submit(String name, String launcherNode, String workerNode) {
    String spec =
        "{command: [%s], workers: 1, runPolicy: {backoffLimit: 1}, launcherTemplate: %s, workerTemplate: %s}"
            .formatted(
                RANK.formatted(name),
                template(launcherNode, "name: launcher"),
                template(workerNode, "name: worker"));
    namespace.apply(Namespace.job("name: " + name, Namespace.forBusyNodes(spec))).succeeded();
  }

  private void submitKubeflow(String name, String launcherNode, String workerNode) {
    String container =
        "name: main, resources: {requests: {cpu: 50m}}, image: 'localhost/muster-runtime:%s'"
            .formatted(System.getProperty("muster.version"));
    String command = ", command: [mpirun, " + RANK.formatted(name) + "]";
    namespace
        .apply(
            """
            apiVersion: kubeflow.org/v2beta1
            kind: MPIJob
            metadata: {name: %s, annotations: {muster.dev/bootstrap: agent}}
            spec:
              mpiImplementation: MPICH
              mpiReplicaSpecs: {Launcher: {template: %s}, Worker: {replicas: 1, template: %s}}
            """
                .formatted(
                    name,
                    template(launcherNode, container + command),
                    template(workerNode, container)))
        .succeeded();
  }

  /** The template of a pod that goes to the given node for as long as it can. */
  private String template(String node, String container) {
    String preference =
        "{weight: 100, preference: {matchFields: [{key: metadata.name, operator: In, values: [%s]}]}}"
            .formatted(node);
    return ("{spec: {terminationGracePeriodSeconds: 1,"
            + " affinity: {nodeAffinity: {preferredDuringSchedulingIgnoredDuringExecution: [%s]}},"
            + " volumes: [{name: shared, hostPath: {path: '%s'}}],"
            + " containers: [{%s, volumeMounts: [{name: shared, mountPath: /shared}]}]}}")
        .formatted(preference, shared, container);
  }
}

package dev.muster.e2e;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import com.fasterxml.jackson.databind.JsonNode;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;
import org.junit.jupiter.api.io.TempDir;

/** Tests how GitOps tools see a job. Helm's --wait uses kstatus, as Flux does. */
@ExtendWith(OnCluster.class)
class GitOpsIT {
  private static final Path ARGO = Command.ROOT.resolve("deploy/argocd");

  @TempDir Path directory;

  @BeforeAll
  static void installLua() {
    String script = "root=$0; . \"$root/scripts/common.sh\"; need_programs lua5.1";
    if (System.getProperty("user.name").equals("root")) {
      Command.run("sh", "-c", script, Command.ROOT.toString()).succeeded();
    }
  }

  /** Runs the health script as Argo CD does: on Lua 5.1, with no libraries. */
  private static String argoHealth(JsonNode job) {
    assumeTrue(Command.areInstalled("lua5.1"), "It needs lua5.1, or root to install it.");
    String program =
        """
        local script = assert(loadfile(%s))
        local health = setfenv(script, {obj = %s, ipairs = ipairs})()
        io.write(health.status, ": ", health.message)
        """
            .formatted("[==[" + ARGO.resolve("health.lua") + "]==]", lua(job));
    return Command.run(Map.of(), program, List.of("lua5.1", "-")).succeeded();
  }

  private static String lua(JsonNode node) {
    if (node.isValueNode()) {
      return node.isNull() ? "nil" : node.toString();
    }
    return (node.isArray()
            ? node.valueStream().map(GitOpsIT::lua)
            : node.propertyStream()
                .map(one -> "[ [=[" + one.getKey() + "]=] ]=" + lua(one.getValue())))
        .collect(Collectors.joining(",", "{", "}"));
  }

  private Command installWithHelm(
      TestCluster cluster, Namespace namespace, String spec, int seconds) throws IOException {
    Files.writeString(directory.resolve("Chart.yaml"), "{apiVersion: v2, name: a, version: 1.0.0}");
    Files.writeString(
        Files.createDirectories(directory.resolve("templates")).resolve("job.yaml"),
        Namespace.job(spec));
    return cluster.run(
        "helm",
        "upgrade",
        "a",
        directory.toString(),
        "--install",
        "--namespace=" + namespace.name(),
        "--wait=watcher",
        "--timeout=" + seconds + "s");
  }

  @Test
  void jobIsHealthyOnlyWhenDoneAndApplyingItAgainChangesNothing(
      TestCluster cluster, Namespace namespace) throws IOException {
    String spec =
        """
        command: ['true']
        workers: 1
        resources: {requests: {cpu: 100m}}
        runPolicy: {suspend: %s}
        """;
    installWithHelm(cluster, namespace, spec.formatted(true), 180).succeeded();
    assertThat(argoHealth(namespace.get("mj/job"))).startsWith("Suspended: ");

    installWithHelm(cluster, namespace, spec.formatted(false), 180).succeeded();
    JsonNode done = namespace.get("mj/job");
    assertThat(argoHealth(done)).isEqualTo("Healthy: The launcher exited with code 0.");

    String manifest = Namespace.job(spec.formatted(false));
    installWithHelm(cluster, namespace, spec.formatted(false), 180).succeeded();
    namespace.kubectlWith(manifest, "diff", "--server-side", "-f-").succeeded();
    assertThat(namespace.get("mj/job")).isEqualTo(done);
    assertThat(done.at("/metadata/generation").asInt()).isEqualTo(2);
  }

  /** The test applies the job as Flux does, before and after its time to live. */
  @Test
  void timeToLiveLeavesNothingForFluxToRestore(Namespace namespace) {
    String manifest =
        Namespace.job(
            "name: job, labels: {kustomize.toolkit.fluxcd.io/name: apps}",
            Namespace.forBusyNodes(
                "{command: ['true'], workers: 1, runPolicy: {ttlSecondsAfterFinished: 0}}"));
    String[] apply = {"apply", "--server-side", "--field-manager=kustomize-controller", "-f-"};
    namespace.kubectlWith(manifest, apply).succeeded();
    namespace.awaitJob("Succeeded");
    Namespace.eventually(() -> assertThat(namespace.names("pods")).isEmpty());

    JsonNode done = namespace.get("mj/job");
    namespace.kubectlWith(manifest, apply).succeeded();
    assertThat(namespace.get("mj/job")).isEqualTo(done);
  }

  @Test
  void failedJobFailsTheHelmReleaseWithItsCause(TestCluster cluster, Namespace namespace)
      throws IOException {
    String spec =
        """
        command: ['true']
        workers: 1
        runPolicy: {activeDeadlineSeconds: 1}
        workerTemplate: {spec: {nodeSelector: {no-such: node}}}
        launcherTemplate: {spec: {nodeSelector: {no-such: node}}}
        """;
    assertThat(installWithHelm(cluster, namespace, spec, 180).failed())
        .contains("Failed", "activeDeadlineSeconds")
        .doesNotContain("context deadline exceeded");
    assertThat(argoHealth(namespace.get("mj/job")))
        .startsWith("Degraded: ")
        .contains("activeDeadlineSeconds");
  }

  @Test
  void jobThatNoOperatorHasSeenIsInProgress(TestCluster cluster, Namespace namespace)
      throws IOException {
    String spec = "{command: ['true'], workers: 1, runPolicy: {managedBy: example.com/none}}";
    assertThat(installWithHelm(cluster, namespace, spec, 5).failed()).contains("not ready");
    assertThat(argoHealth(namespace.get("mj/job")))
        .isEqualTo("Progressing: Waiting for the operator.");
  }

  @Test
  void argoShowsWhyAJobWaitsAndTrustsNoOldStatus() {
    String job =
        """
        metadata: {generation: 2}
        status: {observedGeneration: %s, conditions: [%s]}
        """;
    String running = "{type: Running, status: 'False', message: why}";
    Map.of(
            job.formatted(2, running),
            "Progressing: why",
            job.formatted(2, running + ", {type: Stalled, status: 'True', message: where}"),
            "Progressing: where",
            job.formatted(1, "{type: Suspended, status: 'True', message: old}"),
            "Progressing: Waiting for the operator.",
            job.formatted(null, "{type: Failed, status: 'True', reason: KubeflowsOwn}"),
            "Degraded: KubeflowsOwn",
            "metadata: {generation: 1}",
            "Progressing: Waiting for the operator.")
        .forEach((yaml, health) -> assertThat(argoHealth(Namespace.parse(yaml))).isEqualTo(health));
  }

  @Test
  void componentAddsTheScriptToArgosSettings(TestCluster cluster) throws IOException {
    Files.writeString(
        directory.resolve("cm.yaml"),
        "{apiVersion: v1, kind: ConfigMap, metadata: {name: argocd-cm}, data: {url: kept}}");
    Files.writeString(
        directory.resolve("kustomization.yaml"),
        "{resources: [cm.yaml], components: ['%s']}"
            .formatted(directory.toRealPath().relativize(ARGO)));
    JsonNode settings =
        Namespace.parse(cluster.run("kubectl", "kustomize", directory.toString()).succeeded());
    assertThat(settings.at("/metadata/name").asText()).isEqualTo("argocd-cm");
    assertThat(settings.at("/data/url").asText()).isEqualTo("kept");
    assertThat(settings.at("/data/resource.customizations.health.muster.dev_MPIJob").asText())
        .isEqualTo(Files.readString(ARGO.resolve("health.lua")));
  }
}

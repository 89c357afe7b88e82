package dev.muster.e2e;

import static dev.muster.e2e.Chart.helm;
import static dev.muster.e2e.Namespace.parse;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.api.parallel.Isolated;

/** Upgrades the last release, built from its commit, to this one while its jobs run. */
@ExtendWith(OnCluster.class)
@Isolated("It replaces the release and the CRD.")
@Tag("long")
class UpgradeIT {
  private static final String OLD_RUNTIME = "localhost/muster-runtime:0.1.0";
  private static final List<String> WAITING = List.of("running", "retried", "scripted");

  @Test
  void storedJobsKeepTheirMeaningAndRunningOnesFinish(
      TestCluster cluster, Namespace namespace, @TempDir Path scratch) throws IOException {
    Path bundle = Path.of(Command.run(Command.ROOT + "/e2e/released").succeeded().strip());
    cluster.load(bundle.resolve("images/operator.tar"));
    cluster.load(bundle.resolve("images/runtime.tar"));
    PackageImages.MPICH.load(cluster);
    Path values = scratch.resolve("values.yaml");
    Files.writeString(values, helm(cluster, "get", "values", "muster", "-oyaml").succeeded());
    String manifest = Command.ROOT + "/e2e/src/test/resources/released-jobs.yaml";

    JsonNode before;
    helm(cluster, "uninstall", "muster", "--wait").succeeded();
    try {
      cluster.run("kubectl", "delete", "crd/mpijobs.muster.dev").succeeded();
      Path chart = bundle.resolve("muster-chart-0.1.0.tgz");
      helm(cluster, "install", "muster", chart, "--values=" + values, "--wait").succeeded();
      namespace.kubectl("apply", "-f", manifest).succeeded();
      WAITING.forEach(job -> namespace.await("mj/" + job, "condition=Running"));
      namespace.await("mj/finished", "condition=Failed");
      namespace.await("mj/suspended", "condition=Suspended");
      before = namespace.get("mj");
    } finally {
      helm(cluster, "upgrade", "--install", "muster", Chart.SOURCE, "--values=" + values, "--wait")
          .succeeded();
    }
    Namespace.eventually(
        () ->
            assertThat(
                    cluster
                        .run("kubectl", Chart.IN_ITS_NAMESPACE, "get", "pods", "-oyaml")
                        .succeeded())
                .doesNotContain("muster-operator:0.1.0"));

    for (JsonNode stored : before.path("items")) {
      JsonNode now = namespace.get("mj/" + stored.at("/metadata/name").asText());
      assertThat(now.path("spec")).isEqualTo(stored.path("spec"));
      assertThat(now.at("/status/phase")).isEqualTo(stored.at("/status/phase"));
      assertThat(now.at("/status/failure")).isEqualTo(stored.at("/status/failure"));
    }
    assertThat(namespace.kubectl("apply", "-f", manifest).succeeded().lines())
        .allMatch(line -> line.endsWith(" unchanged"));
    assertThat(namespace.patchJob("running", "{image: other}").failed()).contains("image");

    // The container may end before touch has been seen to exit.
    WAITING.forEach(job -> namespace.kubectl("exec", job + "-worker-0", "--", "touch", "/tmp/go"));
    namespace.patchJob("suspended", "{runPolicy: {suspend: false}}").succeeded();
    assertThat(outputOfOldRuntime(namespace, "running", 1)).contains("3.14159", "(ranks: 2)");
    assertThat(outputOfOldRuntime(namespace, "scripted", 1)).isEqualTo("after\n");
    assertThat(outputOfOldRuntime(namespace, "retried", 2)).contains("sum 2\nsum 2\n");
    checkResumedJob(namespace);
  }

  private static String outputOfOldRuntime(Namespace namespace, String job, int attempt) {
    namespace.await("mj/" + job, "condition=Succeeded");
    JsonNode status = namespace.get("mj/" + job).path("status");
    assertThat(status.path("attempt").asInt()).isEqualTo(attempt);
    assertThat(status.path("runtimeImage").asText()).isEqualTo(OLD_RUNTIME);
    return namespace.kubectl("logs", job + "-launcher").succeeded();
  }

  /** The expected values follow the last release's docs/mpijob.md. */
  private static void checkResumedJob(Namespace namespace) {
    namespace.await("mj/suspended", "condition=Succeeded");
    String rest = " /usr spec t-spec map shm,tcp 7 1234 $(A) : /opt/muster";
    assertThat(namespace.kubectl("logs", "suspended-launcher").succeeded().lines())
        .containsExactlyInAnyOrder(
            "0/4 suspended-worker-0" + rest,
            "1/4 suspended-worker-0" + rest,
            "2/4 suspended-worker-1" + rest,
            "3/4 suspended-worker-1" + rest);
    JsonNode worker = namespace.get("pod/suspended-worker-1");
    assertThat(worker.at("/metadata/labels/team").asText()).isEqualTo("ocean");
    assertThat(worker.at("/spec/containers/0/resources"))
        .isEqualTo(parse("{requests: {cpu: 100m, memory: 512Mi}, limits: {memory: 512Mi}}"));
  }
}

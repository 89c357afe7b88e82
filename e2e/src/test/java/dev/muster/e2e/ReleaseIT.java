package dev.muster.e2e;

import static dev.muster.e2e.Chart.helm;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.api.parallel.Isolated;

@ExtendWith(OnCluster.class)
@Isolated("It upgrades, removes and installs the release.")
class ReleaseIT {
  @TempDir Path scratch;

  @Test
  void runningJobOutlivesAnUpgradeToOneNamespaceAndAnUninstall(
      TestCluster cluster, Namespace namespace) throws IOException {
    namespace.submit(
        "{command: [sh, -c, 'until [ -e /tmp/go ]; do sleep 0.2; done; echo done'], workers: 1}");
    Path values = scratch.resolve("values.yaml");
    Files.writeString(values, helm(cluster, "get", "values", "muster", "-oyaml").succeeded());
    namespace.awaitJob("Running");
    List<String> pods = namespace.get("pods").findValuesAsText("uid");

    try {
      upgrade(cluster, namespace);
      checkScope(cluster, namespace);
    } finally {
      helm(cluster, "uninstall", "muster", "--wait").succeeded();
      // The container may end before touch has been seen to exit.
      namespace.kubectl("exec", "job-worker-0", "--", "touch", "/tmp/go");
      JsonNode left = namespace.get("pods");
      helm(cluster, "install", "muster", Chart.SOURCE, "--values=" + values, "--wait").succeeded();
      assertThat(left.findValuesAsText("uid")).containsAll(pods);
      assertThat(left.findValues("finalizers")).isEmpty();
    }
    assertThat(namespace.awaitJob("Succeeded").path("attempt").asInt()).isOne();
    assertThat(namespace.launcherLog()).isEqualTo("done\n");
  }

  /** Upgrades the release to a chart whose CRD has one more short name. */
  private void upgrade(TestCluster cluster, Namespace namespace) throws IOException {
    Path next = scratch.resolve("next");
    Command.run("cp", "-R", Chart.SOURCE.toString(), next.toString()).succeeded();
    Path crd = next.resolve("templates/crd.yaml");
    Files.writeString(crd, Files.readString(crd).replace("    - mj\n", "    - mj\n    - next\n"));
    helm(
            cluster,
            "upgrade",
            "muster",
            next,
            "--reuse-values",
            "--set=watchNamespaces={" + namespace.name() + "}",
            "--set=runtimeImage.pullSecrets[0].name=pull",
            "--wait")
        .succeeded();
    assertThat(namespace.get("crd/mpijobs.muster.dev").at("/spec/names/shortNames").toString())
        .contains("next");
  }

  /** While helm test runs a job in the watched namespace, one in another is left alone. */
  private static void checkScope(TestCluster cluster, Namespace watched) {
    try (Namespace other = new Namespace(cluster)) {
      other.submit("{command: ['true'], workers: 1}");
      String operator = "--as=system:serviceaccount:muster-system:muster-operator";
      assertThat(other.kubectl("auth", "can-i", "--list", operator).succeeded())
          .doesNotContain("pods", "secrets", "mpijobs");

      assertThat(helm(cluster, "test", "muster", "--logs").succeeded())
          .contains("Succeeded: The launcher exited with code 0.");
      // The kubelet says so of a Secret that a pod names and the namespace lacks.
      Namespace.eventually(
          () -> assertThat(watched.kubectl("events").succeeded()).contains("pull secrets (pull)"));
      assertThat(other.get("mj/job").path("status").has("phase")).isFalse();
    }
  }
}

package dev.muster.e2e;

import static dev.muster.e2e.Chart.helm;
import static dev.muster.e2e.Chart.objects;
import static dev.muster.e2e.Chart.only;
import static dev.muster.e2e.Namespace.eventually;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;
import org.junit.jupiter.api.io.TempDir;

/** Tests the chart's values, and the Kustomize base that is made of it. */
@ExtendWith(OnCluster.class)
class ChartIT {
  private static final String DIGEST = "sha256:" + "0a".repeat(32);
  private static final String OPERATOR = "/spec/template/spec/containers/0";

  private static Command template(TestCluster cluster, String... values) {
    return helm(cluster, "template", "muster", Chart.SOURCE, "--set=" + String.join(",", values));
  }

  @Test
  void wrongValuesAreAllNamed(TestCluster cluster) {
    assertThat(
            template(
                    cluster,
                    "watchNamespace=a",
                    "image.digest=latest",
                    "registry=https://example.com",
                    "hostNetwork.lastPort=70000",
                    "imagePullSecrets={pull}")
                .failed())
        .contains("watchNamespace", "digest", "registry", "lastPort", "imagePullSecrets");
  }

  @Test
  void registryDigestsAndPullSecretsReachEveryImage(TestCluster cluster) throws IOException {
    List<JsonNode> objects =
        objects(
            template(
                    cluster,
                    "registry=example.com:5000/hpc",
                    "image.tag=7",
                    "runtimeImage.digest=" + DIGEST,
                    "imagePullSecrets[0].name=pull")
                .succeeded());
    JsonNode deployment = only("Deployment", objects);
    for (JsonNode pod : List.of(deployment.at("/spec/template"), only("Pod", objects))) {
      assertThat(pod.at("/spec/containers/0/image").asText())
          .isEqualTo("example.com:5000/hpc/muster-operator:7");
      assertThat(pod.at("/spec/imagePullSecrets/0/name").asText()).isEqualTo("pull");
    }
    String version = System.getProperty("muster.version");
    assertThat(deployment.at(OPERATOR + "/env").findValuesAsText("value"))
        .contains("example.com:5000/hpc/muster-runtime:" + version + "@" + DIGEST);
  }

  @Test
  void serviceMonitorLeadsToEveryMetricOfTheDashboard(TestCluster cluster) throws IOException {
    List<JsonNode> objects =
        objects(
            template(cluster, "serviceMonitor.enabled=true", "dashboard.enabled=true").succeeded());
    JsonNode monitor = only("ServiceMonitor", objects).path("spec");
    assertThat(only("Service", objects).at("/metadata/labels").properties())
        .containsAll(monitor.at("/selector/matchLabels").properties());
    String url =
        "/api/v1/namespaces/muster-system/services/muster-operator:%s/proxy%s"
            .formatted(
                monitor.at("/endpoints/0/port").asText(), monitor.at("/endpoints/0/path").asText());

    String dashboard = only("ConfigMap", objects).at("/data/muster.json").asText();
    String queries = String.join(" ", Namespace.parse(dashboard).findValuesAsText("expr"));
    List<String> names =
        Pattern.compile("muster_\\w+|(?<=by \\()\\w+")
            .matcher(queries)
            .results()
            .map(MatchResult::group)
            .toList();
    assertThat(names).contains("muster_jobs", "reason");
    eventually(
        () ->
            assertThat(cluster.run("kubectl", "get", "--raw", url).succeeded().split("\\W"))
                .containsAll(names));
  }

  @Test
  void viewersReadJobsAndEditorsManageThem(TestCluster cluster, Namespace namespace) {
    for (String role : List.of("view", "edit", "admin")) {
      namespace
          .kubectl("create", "rolebinding", role, "--clusterrole=" + role, "--user=" + role)
          .succeeded();
      eventually(
          () ->
              assertThat(namespace.kubectl("auth", "can-i", "--list", "--as=" + role).out().lines())
                  .filteredOn(
                      rule ->
                          rule.contains("muster.dev")
                              && !rule.startsWith("mpijobs.muster.dev/scale "))
                  .singleElement()
                  .asString()
                  .startsWith("mpijobs.muster.dev ")
                  .contains("watch")
                  .matches(rule -> rule.contains("create") != role.equals("view")));
      assertThat(
              namespace
                  .kubectl("auth", "can-i", "patch", "mj", "--subresource=scale", "--as=" + role)
                  .out())
          .startsWith(role.equals("view") ? "no" : "yes");
    }
  }

  @Test
  void kustomizeBaseIsTheChartAndAnOverlayMovesBothImages(
      TestCluster cluster, @TempDir Path overlay) throws IOException {
    Path base = Command.ROOT.resolve("deploy/kustomize");
    assertThat(cluster.run(base.resolve("render").toString()).succeeded())
        .withFailMessage("Stale. Run: deploy/kustomize/render >deploy/kustomize/operator.yaml")
        .isEqualTo(Files.readString(base.resolve("operator.yaml")));

    Files.writeString(
        overlay.resolve("kustomization.yaml"),
        """
        resources: ["%s"]
        images:
          - {name: localhost/muster-operator, newName: example.com/operator, newTag: "7"}
          - {name: localhost/muster-runtime, newName: example.com/runtime, digest: "%s"}
        """
            .formatted(overlay.toRealPath().relativize(base), DIGEST));
    List<JsonNode> applied =
        Namespace.parse(
                cluster
                    .run("kubectl", "apply", "-k", overlay.toString(), "--dry-run=server", "-ojson")
                    .succeeded())
            .path("items")
            .valueStream()
            .toList();
    JsonNode operator = only("Deployment", applied).at(OPERATOR);
    assertThat(operator.path("image").asText()).isEqualTo("example.com/operator:7");
    assertThat(operator.findValuesAsText("value")).contains("example.com/runtime@" + DIGEST);
    assertThat(only("CustomResourceDefinition", applied).at("/metadata/annotations").toString())
        .contains("Prune=false", "\"kustomize.toolkit.fluxcd.io/prune\":\"disabled\"");
  }
}

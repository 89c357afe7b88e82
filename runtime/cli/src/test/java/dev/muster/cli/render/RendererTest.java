package dev.muster.cli.render;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.fasterxml.jackson.dataformat.yaml.YAMLMapper;
import dev.muster.plan.ClusterSettings;
import dev.muster.plan.RuntimeImage;
import io.fabric8.kubernetes.api.model.HasMetadata;
import java.util.List;
import java.util.Optional;
import org.junit.jupiter.api.Test;

class RendererTest {
  private static final Renderer RENDERER =
      new Renderer(
          "team",
          new RuntimeImage("runtime:1", "Always"),
          new ClusterSettings(Optional.of("volcano"), true, List.of()),
          Optional.of("lab"));

  private static Rendering render(String metadata, String spec) throws Exception {
    String yaml =
        "{apiVersion: muster.dev/v1, kind: MPIJob, metadata: {%s}, spec: {%s}}"
            .formatted(metadata, spec);
    return RENDERER.render(new YAMLMapper().readTree(yaml));
  }

  private static String text(Rendering rendering) throws Exception {
    StringBuilder text = new StringBuilder();
    for (HasMetadata object : rendering.objects().toList()) {
      text.append(ObjectsYaml.of(object));
    }
    return text.toString();
  }

  @Test
  void objectsComeInTheOrderOfTheirCreation() throws Exception {
    assertThat(render("generateName: a-", "command: [app], workers: 2").objects())
        .allMatch(object -> object.getMetadata().getNamespace().equals("team"))
        .map(object -> object.getKind() + " " + object.getMetadata().getName())
        .containsExactly(
            "PodGroup a-xxxxx",
            "NetworkPolicy a-xxxxx",
            "Secret a-xxxxx-00000000-0000-0000-0000-000000000000-1",
            "Pod a-xxxxx-worker-0",
            "Pod a-xxxxx-worker-1",
            "Pod a-xxxxx-launcher");
  }

  @Test
  void textIsTheSameEveryTimeAndKeepsStringsStrings() throws Exception {
    String spec = "command: [app, 'on', '010'], workers: 1, network: {mode: Host}";
    Rendering rendering = render("name: a", spec);
    assertThat(rendering.notes()).singleElement().asString().contains("other ports");
    assertThat(text(rendering))
        .isEqualTo(text(render("name: a", spec)))
        .contains("token: \"(random)\"", "- \"on\"", "- \"010\"", "hostPort: 20000");
  }

  @Test
  void kubeflowsKindIsRenderedAndCheckedAgainstItsOwnSchema() throws Exception {
    String yaml =
        """
        apiVersion: kubeflow.org/v2beta1
        kind: MPIJob
        metadata: {name: a}
        spec:
          mpiReplicaSpecs:
            Launcher: {template: {spec: {containers: [{name: c, image: i, command: null}]}}}
            Worker: {replicas: 1, template: {spec: {containers: [{name: c, image: i}]}}}
        """;
    YAMLMapper mapper = new YAMLMapper();
    assertThat(RENDERER.render(mapper.readTree(yaml)).objects())
        .map(HasMetadata::getKind)
        .containsExactly(
            "PodGroup", "NetworkPolicy", "ConfigMap", "Service", "Secret", "Pod", "Job");
    assertThat(text(RENDERER.render(mapper.readTree(yaml))))
        .contains("a-worker-0.a.team.svc.lab slots=1")
        .doesNotContain("PRIVATE KEY");
    assertThatThrownBy(() -> RENDERER.render(mapper.readTree(yaml.replace("replicas", "replica"))))
        .hasMessageContaining("Worker.replica: unknown field (did you mean replicas?)");
  }

  @Test
  void whatOnlyTheOperatorWouldRefuseIsRefusedToo() {
    String template = "{metadata: {annotations: {k8s.v1.cni.cncf.io/networks: '[{'}}}";
    assertThatThrownBy(
            () -> render("name: a", "command: [app], workers: 1, workerTemplate: " + template))
        .hasMessageContaining("is not JSON");
  }
}

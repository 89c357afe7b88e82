package dev.muster.e2e;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.dataformat.yaml.YAMLMapper;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;

/** Runs Helm on the test cluster's release of the chart, and reads what the chart renders. */
final class Chart {
  static final Path SOURCE = Command.ROOT.resolve("helm/muster");

  /** The option that has kubectl or Helm work in the release's namespace. */
  static final String IN_ITS_NAMESPACE = "--namespace=muster-system";

  private Chart() {}

  static Command helm(TestCluster cluster, Object... words) {
    return cluster.run(
        "",
        Stream.concat(Stream.of("helm", IN_ITS_NAMESPACE), Stream.of(words))
            .map(Object::toString)
            .toList());
  }

  /** Changes some of the release's values, and waits for the operator's pods. */
  static void upgrade(TestCluster cluster, String values) {
    helm(cluster, "upgrade", "muster", SOURCE, "--reuse-values", "--set=" + values, "--wait")
        .succeeded();
    if (values.equals("replicas=0")) {
      Namespace.eventually(
          () ->
              assertThat(
                      cluster
                          .run("kubectl", IN_ITS_NAMESPACE, "get", "pods", "-o=name")
                          .succeeded())
                  .isEmpty());
    }
  }

  /** The objects in a stream of YAML documents. */
  static List<JsonNode> objects(String yaml) throws IOException {
    return new YAMLMapper().readerFor(JsonNode.class).<JsonNode>readValues(yaml).readAll();
  }

  static JsonNode only(String kind, List<JsonNode> objects) {
    return objects.stream()
        .filter(object -> object.path("kind").asText().equals(kind))
        .reduce(
            (_, _) -> {
              throw new AssertionError("there are several of " + kind);
            })
        .orElseThrow();
  }
}

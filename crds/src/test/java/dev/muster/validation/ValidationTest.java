package dev.muster.validation;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatExceptionOfType;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.fasterxml.jackson.dataformat.yaml.YAMLMapper;
import dev.muster.plan.JobPlan;
import java.io.IOException;
import java.util.stream.Stream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;

class ValidationTest {
  private static final ObjectMapper YAML = new YAMLMapper();

  static Stream<JsonNode> specs() throws IOException {
    return YAML.readTree(ValidationTest.class.getResourceAsStream("/specs.yaml")).valueStream();
  }

  @ParameterizedTest
  @MethodSource("specs")
  void refusesExactlyTheBadSpecsAndNamesTheField(JsonNode example) throws Exception {
    JsonNode manifest =
        YAML.readTree(
            "{apiVersion: muster.dev/v1, kind: MPIJob, spec: {command: [app], workers: 2}}");
    manifest.withObject("/metadata").put("name", example.path("name").asText("job"));
    if (example.get("spec") instanceof ObjectNode spec) {
      manifest.withObject("/spec").setAll(spec);
    }

    if (example.has("refused")) {
      assertThatExceptionOfType(InvalidJobException.class)
          .isThrownBy(() -> Validation.accept(manifest))
          .satisfies(
              invalid ->
                  assertThat(invalid.violations())
                      .extracting(Violation::field)
                      .containsExactly(example.get("refused").asText()));
    } else {
      assertThat(JobPlan.of(Validation.accept(manifest)).workers())
          .isEqualTo(manifest.findValues("workers").stream().mapToInt(JsonNode::asInt).sum());
    }
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          just text                                                    | apiVersion: must be muster.dev/v1; kind: must be MPIJob
          {apiVersion: kubeflow.org/v2beta1, kind: MPIJob}             | apiVersion: must be muster.dev/v1
          {apiVersion: muster.dev/v1, kind: MPIJob}                    | metadata.name: is required, as a string; spec: is required
          {HEAD, workers: 2, spec: {command: [a], workers: 1}}         | workers: unknown field
          {HEAD, spec: [a]}                                            | spec: must be a mapping
          {HEAD, spec: {command: [a], Workers: 1}}                     | spec.Workers: unknown field (did you mean workers?)
          {HEAD, spec: {command: [a, 5], workers: 0}}                  | spec.command[1]: must be a string: put it in quotes; spec.workers: must be at least 1
          {HEAD, spec: {command: [a], workers: 1, network: {mode: X}}} | spec.network.mode: "X" is not supported; use Host or Pod or SRIOV
          """)
  void saysAllThatIsWrongInOneLine(String manifest, String message) throws IOException {
    JsonNode parsed =
        YAML.readTree(
            manifest.replace(
                "HEAD", "apiVersion: muster.dev/v1, kind: MPIJob, metadata: {name: a}"));
    assertThatExceptionOfType(InvalidJobException.class)
        .isThrownBy(() -> Validation.accept(parsed))
        .withMessage(message);
  }
}

package dev.muster.validation;

import static java.util.stream.Collectors.toMap;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.dataformat.yaml.YAMLMapper;
import dev.muster.api.v1.MPIJob;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class CrdTest {
  private static final Path CRD = Path.of("mpijobs.muster.dev.yaml");
  private static final Path IN_CHART = Path.of("../helm/muster/templates/crd.yaml");

  @Test
  void neitherCopyOfTheCrdIsStale(@TempDir Path scratch) throws IOException {
    String crd = CrdGenerator.generate(scratch);
    for (Path copy : List.of(CRD, IN_CHART)) {
      String generated =
          copy.equals(CRD) ? crd : "{{- if not (.Values.kubeflow).only }}\n" + crd + "{{- end }}\n";
      if (Boolean.getBoolean("crd.update")) {
        Files.writeString(copy, generated);
      }
      assertThat(Files.readString(copy).equals(generated))
          .withFailMessage("%s is stale. Run: mvn test -pl crds -Dtest=CrdTest -Dcrd.update", copy)
          .isTrue();
    }
  }

  /**
   * kubectl apply, and Argo CD, keep the CRD's JSON in an annotation, where Go escapes some signs.
   */
  @Test
  void theCrdFitsInAnAnnotation() throws IOException {
    String json = new YAMLMapper().readTree(CRD.toFile()).toString();

    assertThat(json.replaceAll("[&<>]", "uXXXXX").length()).isLessThan(250 * 1024);
  }

  @Test
  void schemaUsesOnlyKeywordsThatOfflineValidationKnows() throws IOException {
    checkKeywords(
        new YAMLMapper()
            .readTree(CRD.toFile())
            .at("/spec/versions/0/schema/openAPIV3Schema/properties/spec"));
  }

  /** One stored job that the operator cannot read would stop it from watching any. */
  @ParameterizedTest
  @CsvSource({"minimum, -9223372036854775808", "maximum, 9223372036854775807"})
  void theTypesHoldEveryNumberThatTheSchemaAdmits(String bound, long unbounded) throws IOException {
    YAMLMapper yaml = new YAMLMapper();
    JsonNode schema = yaml.readTree(CRD.toFile()).at("/spec/versions/0/schema/openAPIV3Schema");

    MPIJob job = yaml.convertValue(extreme(schema, bound, unbounded), MPIJob.class);
    assertThat(job.getSpec().workerTemplate().getSpec().getTerminationGracePeriodSeconds())
        .isEqualTo(unbounded);
  }

  /** A value with every field that a schema has, and each number at its bound. */
  private static Object extreme(JsonNode schema, String bound, long unbounded) {
    if (schema.has("additionalProperties")) {
      return Map.of("key", extreme(schema.get("additionalProperties"), bound, unbounded));
    }
    if (schema.has("not")) {
      return extreme(schema.get("items"), bound, unbounded);
    }
    long number = schema.path(bound).asLong(unbounded);
    return switch (schema.path("type").asText()) {
      case "object" ->
          schema
              .path("properties")
              .propertyStream()
              .collect(
                  toMap(Map.Entry::getKey, field -> extreme(field.getValue(), bound, unbounded)));
      case "array" -> List.of(extreme(schema.get("items"), bound, unbounded));
      case "string" -> schema.path("enum").path(0).asText("text");
      case "boolean" -> true;
      default -> number == (int) number ? (Object) (int) number : (Object) number;
    };
  }

  private static void checkKeywords(JsonNode schema) {
    assertThat(schema.fieldNames())
        .toIterable()
        .isSubsetOf(
            """
            type description default enum pattern minimum maximum minLength maxLength
            minItems maxItems items properties additionalProperties required
            anyOf not x-kubernetes-int-or-string x-kubernetes-preserve-unknown-fields
            x-kubernetes-validations x-kubernetes-list-type x-kubernetes-list-map-keys"""
                .split("\\s+"));
    schema.path("properties").forEach(CrdTest::checkKeywords);
    for (String content : List.of("items", "additionalProperties")) {
      if (schema.has(content)) {
        checkKeywords(schema.get(content));
      }
    }
  }
}

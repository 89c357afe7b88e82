package dev.muster.validation;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.fasterxml.jackson.dataformat.yaml.YAMLMapper;
import dev.muster.api.v1.MPIJob;
import dev.muster.kubeflow.api.KubeflowJob;
import io.fabric8.kubernetes.api.model.HasMetadata;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.List;

/**
 * Does to a manifest what {@code kubectl apply} and the API server do. It checks against the very
 * schema that the CRD holds, so the two cannot drift apart.
 */
public final class Validation {
  private static final ObjectMapper MAPPER = new YAMLMapper();
  private static final JsonNode SPEC_SCHEMA = specSchema("mpijobs.muster.dev.yaml");

  /** The longest name of any custom resource. */
  private static final int LONGEST_NAME = 253;

  private Validation() {}

  /**
   * The job that one parsed YAML or JSON document describes. Its status is dropped.
   *
   * @throws InvalidJobException if a cluster would refuse it
   */
  public static MPIJob accept(JsonNode manifest) throws InvalidJobException {
    MPIJob accepted = accept(manifest, MPIJob.class, MPIJob.MAX_NAME_LENGTH, SPEC_SCHEMA);
    refuse(
        SpecRules.ALL.stream()
            .flatMap(rules -> rules.violations(accepted.getSpec()).stream())
            .toList());
    return accepted;
  }

  /**
   * Does what {@link #accept(JsonNode)} does for a Kubeflow job, with the chart's CRD. {@code
   * KubeflowPlan} checks the rest.
   */
  public static KubeflowJob acceptKubeflow(JsonNode manifest) throws InvalidJobException {
    return accept(manifest, KubeflowJob.class, LONGEST_NAME, specSchema("kubeflow-crd.yaml"));
  }

  private static <T extends HasMetadata> T accept(
      JsonNode manifest, Class<T> type, int longestName, JsonNode schema)
      throws InvalidJobException {
    refuse(MetadataRules.violations(manifest, type, longestName));
    JsonNode spec = manifest.path("spec").deepCopy();
    List<Violation> violations = new ArrayList<>();
    new SchemaCheck(violations).check("spec", spec, schema);
    refuse(violations);

    ObjectNode job = MAPPER.createObjectNode().set("spec", spec);
    job.set("metadata", MetadataRules.identity(manifest));
    return MAPPER.convertValue(job, type);
  }

  private static void refuse(List<Violation> violations) throws InvalidJobException {
    if (!violations.isEmpty()) {
      throw new InvalidJobException(violations);
    }
  }

  private static JsonNode specSchema(String file) {
    try (InputStream crd = Validation.class.getResourceAsStream(file)) {
      // The chart's template is a CRD between two lines of Helm's syntax.
      String yaml = new String(crd.readAllBytes(), UTF_8).replaceAll("(?m)^\\{\\{.*", "");
      return MAPPER.readTree(yaml).at("/spec/versions/0/schema/openAPIV3Schema/properties/spec");
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}

package dev.muster.validation;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.muster.kubeflow.api.KubeflowJob;
import io.fabric8.crdv2.generator.CRDGenerator;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/**
 * Generates the CRD that replaces mpi-operator's. It must admit every job that mpi-operator's CRD
 * admits.
 */
class KubeflowCrdTest {
  private static final Path IN_CHART = Path.of("../helm/muster/templates/kubeflow-crd.yaml");
  private static final Set<String> QUANTITY_MAPS =
      Set.of("limits", "requests", "overhead", "minResources");

  /** Fields of pods that Kubeflow's CRD has and fabric8's model lacks. They must not be pruned. */
  private static final Map<String, String> NEWER =
      Map.of("podCertificate", "userAnnotations", "template", "spec/properties/workloadRef");

  @Test
  void theChartsCopyIsNotStale(@TempDir Path scratch) throws IOException {
    String generated =
        """
        {{- if include "muster.shipsKubeflowCRD" . }}
        # Generated from the Java types by: mvn test -pl crds -Dtest=KubeflowCrdTest -Dcrd.update
        %s{{- end }}
        """
            .formatted(CrdGenerator.YAML.writeValueAsString(generate(scratch)));
    if (Boolean.getBoolean("crd.update")) {
      Files.writeString(IN_CHART, generated);
    }
    assertThat(Files.readString(IN_CHART).equals(generated))
        .withFailMessage("%s is stale. Its second line says how to write it.", IN_CHART)
        .isTrue();
  }

  private static JsonNode generate(Path scratch) throws IOException {
    new CRDGenerator()
        .customResourceClasses(KubeflowJob.class)
        .inOutputDir(scratch.toFile())
        .generate();
    JsonNode crd =
        CrdGenerator.YAML.readTree(scratch.resolve("mpijobs.kubeflow.org-v1.yml").toFile());
    CrdGenerator.protectFromDeletion(crd);
    ObjectNode root = crd.withObject("/spec/versions/0/schema/openAPIV3Schema");
    adjust("", root);
    CrdGenerator.keyConditionsByType(root);
    return crd;
  }

  /**
   * Makes a schema admit what Kubeflow's does. Limits are left for the operator to check, as
   * mpi-operator does.
   */
  private static void adjust(String name, ObjectNode schema) {
    schema.remove(List.of("minimum", "maximum", "maxLength"));
    if (QUANTITY_MAPS.contains(name) && schema.has("additionalProperties")) {
      schema.withObject("/additionalProperties").put("pattern", CrdGenerator.QUANTITY);
    } else if (name.equals("metadata")) {
      schema
          .withObject("/properties")
          .retain("name", "namespace", "labels", "annotations", "finalizers");
    } else if (NEWER.containsKey(name)) {
      schema
          .withObject("/properties/" + NEWER.get(name))
          .put("type", "object")
          .put("x-kubernetes-preserve-unknown-fields", true);
    } else if (name.endsWith("Time")) {
      schema.put("format", "date-time");
    }
    schema.path("properties").forEachEntry((field, child) -> adjust(field, (ObjectNode) child));
    for (String content : List.of("items", "additionalProperties")) {
      if (schema.get(content) instanceof ObjectNode child) {
        adjust("", child);
      }
    }
  }
}

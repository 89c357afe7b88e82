package dev.muster.pods;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.dataformat.yaml.YAMLMapper;
import dev.muster.plan.Attempt;
import dev.muster.plan.JobPlan;
import dev.muster.plan.RuntimeImage;
import dev.muster.validation.Validation;
import io.fabric8.kubernetes.api.model.Container;
import io.fabric8.kubernetes.api.model.Pod;

/** Builds jobs in namespace ns, from the fields that a test cares about. */
final class TestJobs {
  static final ObjectMapper YAML = new YAMLMapper();

  private TestJobs() {}

  static Attempt attempt(String fields) throws Exception {
    return attempt("job", fields);
  }

  static Attempt attempt(String name, String fields) throws Exception {
    JsonNode manifest =
        YAML.readTree(
            "apiVersion: muster.dev/v1\nkind: MPIJob\nmetadata: {name: %s, namespace: ns}\nspec:\n%s"
                .formatted(name, ("command: [app]\nworkers: 1\n" + fields).indent(2)));
    return new Attempt(
        JobPlan.of(Validation.accept(manifest)), 1, new RuntimeImage("runtime:1", "Never"));
  }

  static Container main(Pod pod) {
    return pod.getSpec().getContainers().getFirst();
  }

  static JsonNode tree(Object model) throws Exception {
    return YAML.readTree(YAML.writeValueAsString(model));
  }
}

package dev.muster.validation;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.fabric8.kubernetes.api.model.HasMetadata;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.regex.Pattern;

/**
 * Checks the fields outside the spec, which the API server checks by its own rules and not by the
 * CRD.
 */
final class MetadataRules {
  private static final Set<String> FIELDS =
      Set.of("apiVersion", "kind", "metadata", "spec", "status");
  private static final List<String> MAPS = List.of("labels", "annotations");
  private static final String LABEL = "[a-z0-9]([-a-z0-9]*[a-z0-9])?";
  private static final Pattern NAME = Pattern.compile(LABEL + "(\\." + LABEL + ")*");

  /** Stands for the characters that the API server adds to a generateName. */
  private static final String GENERATED = "xxxxx";

  private MetadataRules() {}

  static List<Violation> violations(
      JsonNode manifest, Class<? extends HasMetadata> type, int longestName) {
    List<Violation> violations = new ArrayList<>();
    expect(manifest, "apiVersion", HasMetadata.getApiVersion(type), violations);
    expect(manifest, "kind", HasMetadata.getKind(type), violations);
    if (!violations.isEmpty()) {
      return violations;
    }
    manifest
        .propertyStream()
        .filter(field -> !FIELDS.contains(field.getKey()))
        .forEach(field -> violations.add(new Violation(field.getKey(), "unknown field")));
    ObjectNode identity = identity(manifest);
    if (!identity.has("name") && !identity.has("generateName")) {
      violations.add(new Violation("metadata.name", "is required, as a string"));
    } else {
      checkName(
          identity.path("name").asText(identity.path("generateName").asText() + GENERATED),
          longestName,
          violations);
    }
    for (String field : MAPS) {
      identity
          .path(field)
          .propertyStream()
          .filter(entry -> !entry.getValue().isTextual())
          .forEach(
              entry ->
                  violations.add(
                      new Violation(
                          "metadata." + field + "." + entry.getKey(), "must be a string")));
    }
    if (!manifest.hasNonNull("spec")) {
      violations.add(new Violation("spec", "is required"));
    }
    return violations;
  }

  /** The part of the metadata that names the job, or that queues read. */
  static ObjectNode identity(JsonNode manifest) {
    ObjectNode identity = JsonNodeFactory.instance.objectNode();
    for (String field : List.of("name", "generateName", "namespace")) {
      JsonNode value = manifest.path("metadata").path(field);
      if (value.isTextual()) {
        identity.set(field, value);
      }
    }
    for (String field : MAPS) {
      if (manifest.path("metadata").path(field) instanceof ObjectNode map) {
        identity.set(field, map.deepCopy().removeNulls());
      }
    }
    return identity;
  }

  private static void checkName(String name, int longest, List<Violation> violations) {
    if (name.length() > longest) {
      violations.add(new Violation("metadata.name", "may have at most " + longest + " characters"));
    } else if (!NAME.matcher(name).matches()) {
      violations.add(
          new Violation(
              "metadata.name",
              "must be lower-case letters, digits, '-' and '.', with a letter or digit at each end"));
    }
  }

  private static void expect(
      JsonNode manifest, String field, String expected, List<Violation> violations) {
    if (!expected.equals(manifest.path(field).textValue())) {
      violations.add(new Violation(field, "must be " + expected));
    }
  }
}

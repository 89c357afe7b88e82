package dev.muster.validation;

import static java.util.stream.Collectors.joining;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;

/**
 * Checks a value against a CRD's structural schema, as the API server does under kubectl's strict
 * field validation. Like the API server, it removes fields that are null.
 */
final class SchemaCheck {
  private final List<Violation> violations;

  SchemaCheck(List<Violation> violations) {
    this.violations = violations;
  }

  void check(String path, JsonNode value, JsonNode schema) {
    JsonNode rule = schema.at("/x-kubernetes-validations/0");
    if (rule.path("rule").asText().equals("false")) { // The field is there only to be refused.
      violations.add(new Violation(path, rule.path("message").asText()));
      return;
    }
    switch (schema.path("type").asText()) {
      case "object" -> object(path, value, schema);
      case "array" -> array(path, value, schema);
      case "string" -> string(path, value, schema);
      case "integer" -> integer(path, value, schema);
      case "boolean" -> require(value.isBoolean(), path, "must be true or false");
      default -> { // This is a string or a list of them, an IntOrString, or a Quantity.
        if (schema.has("items") && value.isArray()) {
          array(path, value, schema);
        } else if (!schema.has("items") && isInteger(value)) {
          integer(path, value, schema);
        } else {
          string(path, value, schema);
        }
      }
    }
  }

  private void object(String path, JsonNode value, JsonNode schema) {
    if (!(value instanceof ObjectNode object)) {
      violations.add(new Violation(path, "must be a mapping"));
      return;
    }
    for (Map.Entry<String, JsonNode> field : List.copyOf(object.properties())) {
      String name = field.getKey();
      JsonNode fieldSchema =
          schema.has("additionalProperties")
              ? schema.path("additionalProperties")
              : schema.path("properties").path(name);
      if (field.getValue().isNull()) {
        object.remove(name);
      } else if (!fieldSchema.isMissingNode()) {
        check(path + "." + name, field.getValue(), fieldSchema);
      } else if (!schema.path("x-kubernetes-preserve-unknown-fields").asBoolean()) {
        violations.add(new Violation(path + "." + name, "unknown field" + hint(name, schema)));
      }
    }
    for (JsonNode name : schema.path("required")) {
      require(object.has(name.asText()), path + "." + name.asText(), "is required");
    }
  }

  private static String hint(String unknown, JsonNode schema) {
    return schema
        .path("properties")
        .propertyStream()
        .map(Map.Entry::getKey)
        .filter(name -> name.equalsIgnoreCase(unknown) || name.equals(unknown + "s"))
        .findFirst()
        .map(name -> " (did you mean " + name + "?)")
        .orElse("");
  }

  private void array(String path, JsonNode value, JsonNode schema) {
    if (require(value.isArray(), path, "must be a list")
        && within(path, value.size(), schema, "minItems", "maxItems", "must have %s %d item(s)")) {
      for (int i = 0; i < value.size(); i++) {
        check(path + "[" + i + "]", value.get(i), schema.path("items"));
      }
      for (JsonNode key : schema.path("x-kubernetes-list-map-keys")) {
        Set<JsonNode> seen = new HashSet<>();
        for (int i = 0; i < value.size(); i++) {
          JsonNode own = value.get(i).path(key.asText());
          require(
              own.isMissingNode() || seen.add(own),
              path + "[" + i + "]",
              "has the " + key.asText() + " of an earlier one");
        }
      }
    }
  }

  private void string(String path, JsonNode value, JsonNode schema) {
    String quote = value.isNumber() || value.isBoolean() ? ": put it in quotes" : "";
    if (!require(value.isTextual(), path, "must be a string" + quote)) {
      return;
    }
    String text = value.asText();
    int length = text.codePointCount(0, text.length());
    if (!within(path, length, schema, "minLength", "maxLength", "must have %s %d character(s)")) {
      return;
    }
    if (schema.has("enum")) {
      JsonNode choices = schema.path("enum");
      require(
          choices.valueStream().anyMatch(value::equals),
          path,
          value
              + " is not supported; use "
              + choices.valueStream().map(JsonNode::asText).collect(joining(" or ")));
    }
    if (schema.has("pattern")) {
      String pattern = schema.path("pattern").asText();
      // In the API server's dialect, $ does not match before a final line feed.
      Pattern compiled = Pattern.compile(pattern.replaceFirst("\\$$", "\\\\z"));
      require(compiled.matcher(text).find(), path, value + " must match " + pattern);
    }
  }

  private void integer(String path, JsonNode value, JsonNode schema) {
    if (require(isInteger(value), path, "must be a whole number")) {
      within(path, value.asLong(), schema, "minimum", "maximum", "must be %s %d");
    }
  }

  private static boolean isInteger(JsonNode value) {
    return value.canConvertToExactIntegral() && value.canConvertToLong();
  }

  private boolean within(
      String path, long actual, JsonNode schema, String low, String high, String problem) {
    long least = schema.path(low).asLong(Long.MIN_VALUE);
    long most = schema.path(high).asLong(Long.MAX_VALUE);
    return require(actual >= least, path, problem.formatted("at least", least))
        && require(actual <= most, path, problem.formatted("at most", most));
  }

  private boolean require(boolean holds, String path, String problem) {
    if (!holds) {
      violations.add(new Violation(path, problem));
    }
    return holds;
  }
}

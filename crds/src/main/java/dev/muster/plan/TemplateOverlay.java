package dev.muster.plan;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.fabric8.kubernetes.api.model.PodTemplateSpec;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** Lays one pod template over another. A field that has no rule here is replaced as a whole. */
final class TemplateOverlay {
  private static final ObjectMapper JSON = new ObjectMapper();

  private TemplateOverlay() {}

  /** Returns a new template, and changes neither of these. */
  static PodTemplateSpec of(PodTemplateSpec under, PodTemplateSpec over) {
    ObjectNode merged = JSON.valueToTree(under);
    mergeFields(merged, JSON.valueToTree(over));
    return JSON.convertValue(merged, PodTemplateSpec.class);
  }

  private static void mergeFields(ObjectNode target, JsonNode over) {
    for (Map.Entry<String, JsonNode> field : over.properties()) {
      String name = field.getKey();
      JsonNode value = field.getValue();
      switch (name) {
        case "metadata", "spec", "securityContext" ->
            mergeFields(target.withObjectProperty(name), value);
        case "labels", "annotations", "nodeSelector" ->
            target.withObjectProperty(name).setAll((ObjectNode) value);
        case "resources" -> mergeResources(target.withObjectProperty(name), value);
        // Of two variables of one name the later wins, and it may refer to the earlier.
        case "env", "envFrom", "tolerations" ->
            target.withArrayProperty(name).addAll((ArrayNode) value);
        case "containers", "initContainers" ->
            mergeContainers(target.withArrayProperty(name), value);
        case "volumes", "imagePullSecrets", "resourceClaims" ->
            replaceBy("name", target.withArrayProperty(name), value);
        case "volumeMounts" -> replaceBy("mountPath", target.withArrayProperty(name), value);
        default -> target.set(name, value);
      }
    }
  }

  private static void mergeContainers(ArrayNode target, JsonNode over) {
    for (JsonNode container : over) {
      target
          .valueStream()
          .filter(other -> other.path("name").equals(container.path("name")))
          .findFirst()
          .ifPresentOrElse(
              same -> mergeFields((ObjectNode) same, container), () -> target.add(container));
    }
  }

  /**
   * A resource's request and limit are replaced together, since one half may not suit another's
   * other half.
   */
  private static void mergeResources(ObjectNode target, JsonNode over) {
    List<String> halves = List.of("requests", "limits");
    List<String> named =
        halves.stream()
            .flatMap(half -> over.path(half).propertyStream())
            .map(Map.Entry::getKey)
            .toList();
    for (String half : halves) {
      ObjectNode amounts = target.withObjectProperty(half).remove(named);
      if (over.get(half) instanceof ObjectNode own) {
        amounts.setAll(own);
      }
    }
    replaceBy("name", target.withArrayProperty("claims"), over.path("claims"));
  }

  private static void replaceBy(String key, ArrayNode target, JsonNode over) {
    Set<JsonNode> keys = Set.copyOf(over.valueStream().map(element -> element.path(key)).toList());
    target.removeIf(element -> keys.contains(element.path(key)));
    over.forEach(target::add);
  }
}

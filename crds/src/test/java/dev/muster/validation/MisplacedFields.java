package dev.muster.validation;

import com.fasterxml.jackson.databind.node.ObjectNode;
import java.util.List;

/**
 * Declares the fields that people put into the spec or a group by mistake, only to refuse them with
 * their right place. The API server silently drops an unknown field unless the client asks for
 * strict validation, which Helm and Flux do not.
 */
final class MisplacedFields {
  private MisplacedFields() {}

  static void addTo(ObjectNode spec) {
    addPodFields(spec, "spec.workerTemplate");
    addPodFields(spec.withObject("/properties/workerGroups/items"), "the group's template");
    refuse(spec, "template", "object", "belongs in spec.workerTemplate or spec.launcherTemplate");
    refuse(spec, "backoffLimit", "integer", "belongs in spec.runPolicy");
    refuse(spec, "activeDeadlineSeconds", "integer", "belongs in spec.runPolicy");
    refuse(spec, "suspend", "boolean", "belongs in spec.runPolicy");
  }

  private static void addPodFields(ObjectNode schema, String template) {
    String place = "belongs in the pod's spec in " + template;
    for (String name : List.of("affinity", "securityContext")) {
      refuse(schema, name, "object", place);
    }
    for (String name :
        List.of("serviceAccountName", "priorityClassName", "runtimeClassName", "schedulerName")) {
      refuse(schema, name, "string", place);
    }
    refuse(schema, "hostNetwork", "boolean", place);
    refuse(schema, "volumeMounts", "array", "belongs in the container \"worker\" of " + template);
  }

  private static void refuse(ObjectNode schema, String name, String type, String message) {
    ObjectNode field =
        schema
            .withObject("/properties/" + name)
            .put("type", type)
            .put("description", "Refused: it " + message + ".");
    if (type.equals("array")) {
      field
          .putObject("items")
          .put("type", "object")
          .put("x-kubernetes-preserve-unknown-fields", true);
    } else if (type.equals("object")) {
      field.put("x-kubernetes-preserve-unknown-fields", true);
    }
    field
        .putArray("x-kubernetes-validations")
        .addObject()
        .put("reason", "FieldValueForbidden")
        .put("message", message)
        .put("rule", "false");
  }
}

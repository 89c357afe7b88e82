package dev.muster.validation;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.muster.api.v1.RunPolicy;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** Writes the CRD's rules for what may change after creation, and when. */
final class ChangeRules {
  /** The fields, of the spec or a group, with which a job that cannot start is corrected. */
  private static final Set<String> CORRECTABLE =
      Set.of(
          "image",
          "imagePullPolicy",
          "imagePullSecrets",
          "resources",
          "nodeSelector",
          "tolerations",
          "workerTemplate",
          "launcherTemplate",
          "template");

  private static final String FIXED =
      "cannot change after creation: delete the job and apply it again";
  private static final String STARTED =
      "cannot change once the job has started, unless runPolicy.suspend is already true";

  /**
   * The operator stores startedAttempt before it lets a rank start, and that write fails if the job
   * has changed since it was read. So either the operator sees a correction in time, or this
   * refuses it.
   */
  private static final String NOT_STARTED =
      "oldSelf.spec.?runPolicy.?suspend.orValue(false)"
          + " || oldSelf.?status.?phase.orValue('') == 'Suspended'"
          + " || (oldSelf.?status.?phase.orValue('Pending') == 'Pending'"
          + " && oldSelf.?status.?startedAttempt.orValue(-1) != oldSelf.?status.?attempt.orValue(0))";

  private ChangeRules() {}

  static void addTo(ObjectNode root) {
    ObjectNode spec = root.withObject("/properties/spec");
    for (String name : fields(spec)) {
      String unchanged = unchanged("self", "oldSelf", name);
      switch (name) {
        case "runPolicy" -> addRunPolicy(spec);
        case "workerGroups" -> addGroups(root, spec);
        case "workers" ->
            forbid(
                spec,
                ".workers",
                "has(oldSelf.minWorkers) || " + unchanged,
                "cannot change unless the job has minWorkers");
        default -> {
          if (CORRECTABLE.contains(name)) {
            forbid(
                root,
                ".spec." + name,
                NOT_STARTED + " || " + unchanged("self.spec", "oldSelf.spec", name),
                STARTED);
          } else {
            forbid(spec, "." + name, unchanged, FIXED);
          }
        }
      }
    }
  }

  private static void addRunPolicy(ObjectNode spec) {
    // With orValue the API server would lose sight of the length, and so of the rule's cost.
    String ours =
        "(!has(S.runPolicy) || !has(S.runPolicy.managedBy) || S.runPolicy.managedBy == '"
            + RunPolicy.OPERATOR
            + "')";
    String same =
        "%s ? %s : !%2$s && self.runPolicy.managedBy == oldSelf.runPolicy.managedBy"
            .formatted(ours.replace("S.", "self."), ours.replace("S.", "oldSelf."));
    forbid(spec, ".runPolicy.managedBy", same, FIXED);
    forbid(
        spec,
        ".runPolicy.restartStrategy",
        "(self%s) == (oldSelf%1$s)"
            .formatted(".?runPolicy.?restartStrategy.orValue('') == 'InPlace'"),
        FIXED);
  }

  private static void addGroups(ObjectNode root, ObjectNode spec) {
    forbid(
        spec,
        ".workerGroups",
        "has(self.workerGroups) ? has(oldSelf.workerGroups) && self.workerGroups.map(g, g.name) == oldSelf.workerGroups.map(g, g.name) : !has(oldSelf.workerGroups)",
        "cannot change in number, name or order after creation: delete the job and apply it again");
    ObjectNode group = spec.withObject("/properties/workerGroups/items");
    for (String name : fields(group)) {
      if (CORRECTABLE.contains(name)) {
        // Only a rule at the root sees the status, and its path cannot lead into a list.
        forbid(
            root,
            ".spec.workerGroups",
            NOT_STARTED
                + " || !has(self.spec.workerGroups) || !has(oldSelf.spec.workerGroups) || "
                + "self%s == oldSelf%1$s".formatted(".spec.workerGroups.map(g, g.?" + name + ")"),
            "a group's " + name + " " + STARTED);
      } else if (!name.equals("name")) {
        forbid(group, "." + name, unchanged("self", "oldSelf", name), FIXED);
      }
    }
  }

  private static List<String> fields(ObjectNode schema) {
    return schema.get("properties").propertyStream().map(Map.Entry::getKey).toList();
  }

  private static String unchanged(String now, String before, String field) {
    return "(has(%1$s.%3$s) ? has(%2$s.%3$s) && %1$s.%3$s == %2$s.%3$s : !has(%2$s.%3$s))"
        .formatted(now, before, field);
  }

  private static void forbid(ObjectNode schema, String field, String unless, String message) {
    schema
        .withArrayProperty("x-kubernetes-validations")
        .addObject()
        .put("fieldPath", field)
        .put("reason", "FieldValueForbidden")
        .put("message", message)
        .put("rule", unless);
  }
}

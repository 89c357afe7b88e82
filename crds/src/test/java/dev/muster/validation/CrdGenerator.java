package dev.muster.validation;

import com.fasterxml.jackson.databind.JavaType;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.fasterxml.jackson.dataformat.yaml.YAMLGenerator;
import com.fasterxml.jackson.dataformat.yaml.YAMLMapper;
import dev.muster.api.v1.MPIJob;
import io.fabric8.crdv2.generator.CRDGenerator;
import io.fabric8.kubernetes.api.model.Container;
import io.fabric8.kubernetes.api.model.EnvVar;
import io.fabric8.kubernetes.api.model.IntOrString;
import io.fabric8.kubernetes.api.model.ObjectMeta;
import io.fabric8.kubernetes.api.model.PodSpec;
import io.fabric8.kubernetes.api.model.Quantity;
import java.io.IOException;
import java.nio.file.Path;

/** Writes the CRD: what fabric8 makes of the types, and what its annotations cannot say. */
final class CrdGenerator {
  static final ObjectMapper YAML =
      YAMLMapper.builder()
          .enable(YAMLGenerator.Feature.MINIMIZE_QUOTES)
          .disable(YAMLGenerator.Feature.WRITE_DOC_START_MARKER)
          .disable(YAMLGenerator.Feature.SPLIT_LINES)
          .build();
  static final String QUANTITY =
      "^[+-]?([0-9]+(\\.[0-9]*)?|\\.[0-9]+)([KMGTPE]i|[numkMGTPE]|[eE][+-]?[0-9]{1,2})?$";

  private static final String ATTACHMENT =
      "^(LABEL/)?LABEL$".replace("LABEL", "[a-z0-9]([-a-z0-9]{0,251}[a-z0-9])?");

  private CrdGenerator() {}

  static String generate(Path scratch) throws IOException {
    new CRDGenerator().customResourceClasses(MPIJob.class).inOutputDir(scratch.toFile()).generate();
    JsonNode crd = YAML.readTree(scratch.resolve("mpijobs.muster.dev-v1.yml").toFile());
    protectFromDeletion(crd);
    ObjectNode version = crd.withObject("/spec/versions/0");
    addColumns(version.putArray("additionalPrinterColumns"));

    ObjectNode root = version.withObject("/schema/openAPIV3Schema");
    restrictToType(root, YAML.constructType(MPIJob.class));
    root.put(
        "description",
        "An MPI job: worker pods in which ranks run, and a launcher pod whose log is their output."
            + " Its name may have %d characters.".formatted(MPIJob.MAX_NAME_LENGTH));
    root.withObject("/properties/metadata")
        .put("type", "object")
        .withObject("/properties/name")
        .put("type", "string")
        .put("maxLength", MPIJob.MAX_NAME_LENGTH);
    // Flux would take a new job, which has no conditions yet, for done.
    root.withObject("/properties/status/default").put("observedGeneration", -1);
    keyConditionsByType(root);
    admitOneOrMany(root.withObject("/properties/spec/properties/network/properties/attachment"));
    ObjectNode spec = root.withObject("/properties/spec");
    spec.withObject("/properties/workerGroups")
        .put("x-kubernetes-list-type", "map")
        .putArray("x-kubernetes-list-map-keys")
        .add("name");
    SpecRules.ALL.forEach(rules -> addRules(spec, rules));
    ChangeRules.addTo(root);
    MisplacedFields.addTo(spec);
    version
        .withObject("/subresources/scale")
        .put("specReplicasPath", ".spec.workers")
        .put("statusReplicasPath", ".status.workers")
        .put("labelSelectorPath", ".status.selector");
    return "# Generated from the Java types by: mvn test -pl crds -Dtest=CrdTest -Dcrd.update\n"
        + YAML.writeValueAsString(crd);
  }

  /** Deleting a CRD deletes every job, so neither an uninstall nor pruning may delete it. */
  static void protectFromDeletion(JsonNode crd) {
    crd.withObject("/metadata/annotations")
        .put("helm.sh/resource-policy", "keep")
        .put("argocd.argoproj.io/sync-options", "Prune=false,Delete=false")
        .put("kustomize.toolkit.fluxcd.io/prune", "disabled");
  }

  static void keyConditionsByType(ObjectNode root) {
    root.withObject("/properties/status/properties/conditions")
        .put("x-kubernetes-list-type", "map")
        .putArray("x-kubernetes-list-map-keys")
        .add("type");
  }

  /**
   * Makes the schema admit only what the Java type can hold: one stored job that the operator
   * cannot read would stop it from watching any.
   */
  private static void restrictToType(ObjectNode schema, JavaType type) {
    if (type.hasRawClass(Integer.class)
        || type.hasRawClass(int.class)
        || type.hasRawClass(IntOrString.class)
        || schema.has("maximum")) {
      // The API server does not enforce "format: int32".
      schema.put("minimum", schema.path("minimum").asInt(Integer.MIN_VALUE));
      schema.put("maximum", schema.path("maximum").asInt(Integer.MAX_VALUE));
    } else if (type.hasRawClass(Quantity.class)) {
      schema.put("pattern", QUANTITY);
    } else if (type.hasRawClass(ObjectMeta.class)) {
      schema.withObject("/properties").retain("labels", "annotations");
    } else if (type.isContainerType()) {
      String content = type.isMapLikeType() ? "/additionalProperties" : "/items";
      restrictToType(schema.withObject(content), type.getContentType());
    } else if (schema.has("properties")) {
      for (var property : YAML.getSerializationConfig().introspect(type).findProperties()) {
        if (schema.get("properties").get(property.getName()) instanceof ObjectNode child) {
          restrictToType(child, property.getPrimaryType());
        }
      }
    }
    if (type.hasRawClass(EnvVar.class) || type.hasRawClass(Container.class)) {
      schema.putArray("required").add("name");
      schema.withObject("/properties/name").put("minLength", 1);
    } else if (type.hasRawClass(PodSpec.class)) {
      // The API server refuses a CEL rule whose cost it cannot bound.
      schema.withObject("/properties/containers").put("maxItems", 64);
    }
  }

  /**
   * Turns the schema of a list of attachments into that of one, or a list. A structural schema has
   * no union of types, but each keyword applies only to values of its own type. So a value that
   * passes both limits of 0 is empty, or is neither a string nor a list.
   */
  private static void admitOneOrMany(ObjectNode schema) {
    schema.remove("type");
    schema.put("x-kubernetes-preserve-unknown-fields", true).put("pattern", ATTACHMENT);
    schema.withObject("/items").put("pattern", ATTACHMENT);
    schema.putObject("not").put("maxLength", 0).put("maxItems", 0);
  }

  private static void addRules(ObjectNode spec, RuleSet<?> rules) {
    ObjectNode schema =
        rules.list().isEmpty()
            ? spec
            : spec.withObject(rules.list().replace(".", "/properties/") + "/items");
    for (SpecRule<?> rule : rules.rules()) {
      ObjectNode written = schema.withArrayProperty("x-kubernetes-validations").addObject();
      if (!rule.field().isEmpty()) {
        written.put("fieldPath", rule.field());
      }
      written.put("message", rule.message()).put("rule", rule.cel());
    }
  }

  private static void addColumns(ArrayNode columns) {
    String running = ".status.conditions[?(@.type==\"Running\")]";
    column(columns, "Phase", "string", ".status.phase");
    column(columns, "Reason", "string", running + ".reason");
    // A column shows the first of the two that is there. Only the status sums up a job's groups.
    // A path must begin with a dot, and a single one cannot stand before a union.
    column(columns, "Workers", "integer", "..['spec','status'].workers");
    column(columns, "Slots", "string", "..['status','spec'].slotsPerWorker");
    column(columns, "Fabrics", "string", ".status.fabrics");
    column(columns, "Restarts", "integer", ".status.restarts");
    column(columns, "Age", "date", ".metadata.creationTimestamp");
    column(columns, "Message", "string", running + ".message").put("priority", 1);
  }

  private static ObjectNode column(ArrayNode columns, String name, String type, String path) {
    return columns.addObject().put("name", name).put("type", type).put("jsonPath", path);
  }
}

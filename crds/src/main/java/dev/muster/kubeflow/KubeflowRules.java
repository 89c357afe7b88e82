package dev.muster.kubeflow;

import static dev.muster.kubeflow.api.KubeflowSpec.LAUNCHER;
import static dev.muster.kubeflow.api.KubeflowSpec.WORKER;
import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.JsonMappingException;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.node.ContainerNode;
import dev.muster.kubeflow.api.KubeflowJob;
import dev.muster.kubeflow.api.KubeflowSpec;
import dev.muster.kubeflow.api.KubeflowSpec.KubeflowRunPolicy;
import dev.muster.kubeflow.api.KubeflowSpec.ReplicaSpec;
import dev.muster.plan.JobIdentity;
import dev.muster.validation.InvalidJobException;
import dev.muster.validation.Violation;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** The checks that mpi-operator makes on a job that Kubeflow's CRD has admitted. */
final class KubeflowRules {
  /** A ConfigMap holds 1 MiB, and has two lines for each worker, of 40 bytes or more. */
  static final int MAX_WORKERS = 10_000;

  private static final ObjectMapper MAPPER = new ObjectMapper();
  private static final Pattern HOST_NAME = Pattern.compile("[a-z]([-a-z0-9]{0,61}[a-z0-9])?");
  private static final String ROLES = "spec.mpiReplicaSpecs";

  private final List<Violation> violations = new ArrayList<>();

  private KubeflowRules() {}

  static KubeflowSpec accept(KubeflowJob job) throws InvalidJobException {
    KubeflowSpec spec = read(job.getSpec());
    KubeflowRules rules = new KubeflowRules();
    rules.check(spec, JobIdentity.of(job));
    if (!rules.violations.isEmpty()) {
      throw new InvalidJobException(rules.violations);
    }
    return spec;
  }

  private static KubeflowSpec read(@Nullable JsonNode written) throws InvalidJobException {
    JsonNode spec =
        written == null || written.isNull() ? MAPPER.createObjectNode() : written.deepCopy();
    dropNulls(spec);
    try {
      return MAPPER.treeToValue(spec, KubeflowSpec.class);
    } catch (JsonProcessingException unreadable) {
      StringBuilder field = new StringBuilder("spec");
      if (unreadable instanceof JsonMappingException at) {
        for (JsonMappingException.Reference step : at.getPath()) {
          field.append(
              step.getFieldName() == null
                  ? "[" + step.getIndex() + "]"
                  : "." + step.getFieldName());
        }
      }
      throw new InvalidJobException(
          List.of(new Violation(field.toString(), "has a value that this field cannot hold")));
    }
  }

  /**
   * Removes null fields, as the API server does. Kubeflow's own examples have a {@code command:}
   * with no value.
   */
  private static void dropNulls(JsonNode node) {
    if (node instanceof ContainerNode<?> container) {
      container.removeNulls().forEach(KubeflowRules::dropNulls);
    }
  }

  private void check(KubeflowSpec spec, JobIdentity job) {
    notNegative("spec.slotsPerWorker", spec.slotsPerWorker());
    require(!"".equals(spec.sshAuthMountPath()), "spec.sshAuthMountPath", "must not be empty");
    KubeflowRunPolicy run = requireNonNullElse(spec.runPolicy(), KubeflowRunPolicy.DEFAULTS);
    oneOf("spec.runPolicy.cleanPodPolicy", run.cleanPodPolicy(), "None", "Running", "All");
    notNegative("spec.runPolicy.ttlSecondsAfterFinished", run.ttlSecondsAfterFinished());
    notNegative("spec.runPolicy.activeDeadlineSeconds", run.activeDeadlineSeconds());
    notNegative("spec.runPolicy.backoffLimit", run.backoffLimit());

    Map<String, ReplicaSpec> roles = requireNonNullElse(spec.mpiReplicaSpecs(), Map.of());
    ReplicaSpec launcher = roles.get(LAUNCHER);
    require(launcher != null, ROLES + "." + LAUNCHER, "is required");
    if (launcher != null) {
      checkRole(LAUNCHER, launcher, requireNonNullElse(launcher.replicas(), 1) == 1, "must be 1");
    }
    ReplicaSpec worker = roles.get(WORKER);
    int workers = worker == null ? 1 : requireNonNullElse(worker.replicas(), 0);
    if (worker != null) {
      boolean inRange = workers >= 1 && workers <= MAX_WORKERS;
      checkRole(WORKER, worker, inRange, "must be from 1 to " + MAX_WORKERS);
    }
    String last = job.workerName(Math.max(workers, 1) - 1);
    require(
        HOST_NAME.matcher(last).matches(),
        "metadata.name",
        "makes the host name "
            + last
            + ", which must begin with a letter, and be at most 63 lower-case letters, digits"
            + " and '-'");
  }

  private void checkRole(String name, ReplicaSpec role, boolean countIsRight, String otherwise) {
    String field = ROLES + "." + name;
    require(countIsRight, field + ".replicas", otherwise);
    oneOf(field + ".restartPolicy", role.restartPolicy(), "Never", "OnFailure");
    require(
        role.template() != null
            && role.template().getSpec() != null
            && !role.template().getSpec().getContainers().isEmpty(),
        field + ".template.spec.containers",
        "must have a container");
  }

  private void notNegative(String field, @Nullable Number value) {
    require(value == null || value.longValue() >= 0, field, "must be 0 or more");
  }

  private void oneOf(String field, @Nullable String value, String... allowed) {
    require(
        value == null || List.of(allowed).contains(value),
        field,
        "must be one of " + String.join(", ", allowed));
  }

  private void require(boolean holds, String field, String problem) {
    if (!holds) {
      violations.add(new Violation(field, problem));
    }
  }
}

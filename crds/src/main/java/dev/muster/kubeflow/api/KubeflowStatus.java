package dev.muster.kubeflow.api;

import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.annotation.JsonIgnoreProperties;
import com.fasterxml.jackson.annotation.JsonInclude;
import com.fasterxml.jackson.annotation.JsonPropertyDescription;
import io.fabric8.generator.annotation.Required;
import io.fabric8.kubernetes.api.model.LabelSelector;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** A Kubeflow job's status. Times are in RFC 3339 form. */
@JsonInclude(JsonInclude.Include.NON_NULL)
@JsonIgnoreProperties(ignoreUnknown = true)
public record KubeflowStatus(
    @JsonPropertyDescription("Created, Running, Suspended, Succeeded and Failed, the latest last.")
        @Nullable List<Condition> conditions,
    @JsonPropertyDescription("The Launcher's and the Worker's pods, counted by phase.")
        @Nullable Map<String, ReplicaStatus> replicaStatuses,
    @Nullable String startTime,
    @Nullable String completionTime,
    @Nullable String lastReconcileTime) {

  public static final KubeflowStatus NEW = new KubeflowStatus(null, null, null, null, null);

  /** One fact about a job. */
  @JsonInclude(JsonInclude.Include.NON_NULL)
  @JsonIgnoreProperties(ignoreUnknown = true)
  public record Condition(
      @Required String type,
      @Required String status,
      @Nullable String reason,
      @Nullable String message,
      @Nullable String lastUpdateTime,
      @Nullable String lastTransitionTime) {

    public boolean holds() {
      return status.equals("True");
    }
  }

  /** The pods of one role. A count of 0 is left out. */
  @JsonInclude(JsonInclude.Include.NON_NULL)
  @JsonIgnoreProperties(ignoreUnknown = true)
  public record ReplicaStatus(
      @Nullable Long active,
      @Nullable Long succeeded,
      @Nullable Long failed,
      @Nullable String selector,
      @Nullable LabelSelector labelSelector) {

    public static ReplicaStatus of(long active, long succeeded, long failed) {
      return new ReplicaStatus(
          unlessZero(active), unlessZero(succeeded), unlessZero(failed), null, null);
    }

    private static @Nullable Long unlessZero(long count) {
      return count == 0 ? null : count;
    }
  }

  public Optional<Condition> condition(String type) {
    return requireNonNullElse(conditions, List.<Condition>of()).stream()
        .filter(condition -> condition.type().equals(type))
        .findFirst();
  }

  public boolean holds(String type) {
    return condition(type).filter(Condition::holds).isPresent();
  }
}

package dev.muster.api.v1;

import com.fasterxml.jackson.annotation.JsonIgnoreProperties;
import com.fasterxml.jackson.annotation.JsonInclude;
import com.fasterxml.jackson.annotation.JsonPropertyDescription;
import io.fabric8.generator.annotation.Min;
import io.fabric8.generator.annotation.Size;
import io.fabric8.kubernetes.api.model.Quantity;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** What a gang scheduler is told of a job, under the names that Kubeflow gives it. */
@JsonInclude(JsonInclude.Include.NON_NULL)
@JsonIgnoreProperties(ignoreUnknown = true)
public record SchedulingPolicy(
    @Min(1)
        @JsonPropertyDescription(
            "How many pods must fit before any is placed. Default: all that the job needs to start.")
        @Nullable Integer minAvailable,
    @Size(max = 253)
        @JsonPropertyDescription(
            "Volcano's queue. Default: the job's annotation scheduling.volcano.sh/queue-name.")
        @Nullable String queue,
    @JsonPropertyDescription(
            "What must be free before any pod is placed. Default: what minAvailable pods request.")
        @Nullable Map<String, Quantity> minResources,
    @Size(max = 253)
        @JsonPropertyDescription(
            "The PriorityClass of Volcano's PodGroup, and of the pods whose template names none.")
        @Nullable String priorityClass,
    @Min(0)
        @JsonPropertyDescription(
            "How long scheduler-plugins holds nodes for a part of the job. Default: its own.")
        @Nullable Integer scheduleTimeoutSeconds) {

  /** The policy of a job that has none. */
  public static final SchedulingPolicy DEFAULTS =
      new SchedulingPolicy(null, null, null, null, null);
}

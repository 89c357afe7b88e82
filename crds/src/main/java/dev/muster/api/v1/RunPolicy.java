package dev.muster.api.v1;

import com.fasterxml.jackson.annotation.JsonIgnoreProperties;
import com.fasterxml.jackson.annotation.JsonInclude;
import com.fasterxml.jackson.annotation.JsonPropertyDescription;
import io.fabric8.generator.annotation.Max;
import io.fabric8.generator.annotation.Min;
import io.fabric8.generator.annotation.Pattern;
import io.fabric8.generator.annotation.Size;
import org.jspecify.annotations.Nullable;

/** Retries, deadline, suspension and clean-up, under the names that Kubeflow gives them. */
@JsonInclude(JsonInclude.Include.NON_NULL)
@JsonIgnoreProperties(ignoreUnknown = true)
public record RunPolicy(
    @Min(0) @JsonPropertyDescription("How many times a failed job is started again. Default: 0.")
        @Nullable Integer backoffLimit,
    @JsonPropertyDescription(
            "Recreate (the default): each attempt has new pods. InPlace: the ranks restart in"
                + " the pods that are left. It cannot change after creation.")
        @Nullable RestartStrategy restartStrategy,
    @JsonPropertyDescription(
            "Which exit codes and disruptions are retried, and which count against backoffLimit.")
        @Nullable PodFailurePolicy podFailurePolicy,
    @Min(1)
        @Max(Integer.MAX_VALUE)
        @JsonPropertyDescription(
            "Seconds from status.startTime after which the job fails. Waiting for pods and all"
                + " attempts count. Default: no deadline.")
        @Nullable Long activeDeadlineSeconds,
    @Min(0)
        @JsonPropertyDescription(
            "Seconds after the job ends at which the MPIJob is deleted, with its pods and their"
                + " logs. Of a job that Flux or Argo CD tracks, only the pods are. Default: never.")
        @Nullable Integer ttlSecondsAfterFinished,
    @JsonPropertyDescription(
            "Which workers are deleted when the job ends: Running (the default) keeps only pods"
                + " that failed, All keeps none, and None keeps all. The launcher stays, for its"
                + " log.")
        @Nullable CleanPodPolicy cleanPodPolicy,
    @JsonPropertyDescription(
            "While true, the job has no pods. Set to false again, the job starts from the"
                + " beginning, with a new deadline. Default: false.")
        @Nullable Boolean suspend,
    @Size(max = 63)
        @Pattern("^[a-z0-9][-a-z0-9.]*/[!-~]+$")
        @JsonPropertyDescription(
            "The controller that runs the job. Muster's operator leaves a job alone unless this is "
                + OPERATOR
                + ", the default. It cannot change after creation.")
        @Nullable String managedBy,
    @JsonPropertyDescription(
            "Gang scheduling and priority. A change applies from the next attempt.")
        @Nullable SchedulingPolicy schedulingPolicy) {

  /** The {@code managedBy} of Muster's operator. */
  public static final String OPERATOR = "muster.dev/operator";
}

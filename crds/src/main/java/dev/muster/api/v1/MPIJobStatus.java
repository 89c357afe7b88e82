package dev.muster.api.v1;

import com.fasterxml.jackson.annotation.JsonIgnoreProperties;
import com.fasterxml.jackson.annotation.JsonInclude;
import com.fasterxml.jackson.annotation.JsonPropertyDescription;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** All that the operator remembers of a job. */
@JsonInclude(JsonInclude.Include.NON_NULL)
@JsonIgnoreProperties(ignoreUnknown = true)
public record MPIJobStatus(
    @JsonPropertyDescription("The metadata.generation that this status describes; -1 at first.")
        @Nullable Long observedGeneration,
    @JsonPropertyDescription(
            "The conditions in one word: Pending, Running, Restarting, Suspended, Succeeded or"
                + " Failed.")
        @Nullable Phase phase,
    @JsonPropertyDescription(
            "Created: all pods of this attempt were created. Running: the launcher and all workers"
                + " run; while False, it says why not. Restarting: an attempt has ended and another"
                + " will follow. Scaled: a job with minWorkers has all of its workers; while False, it says why not."
                + " Suspended: runPolicy.suspend is in force. Stalled: ranks have"
                + " long waited in MPI, with nothing moving, or the job has failed. Reconciling: it is neither suspended nor finished. Succeeded and Failed are final.")
        @Nullable List<JobCondition> conditions,
    @JsonPropertyDescription(
            "Why the job failed, or why the last attempt did. Absent once the job succeeds.")
        @Nullable Failure failure,
    @JsonPropertyDescription(
            "The end of the launcher's log when that attempt failed. It outlives the pods.")
        @Nullable String lastOutput,
    @JsonPropertyDescription("The fabrics on which the latest attempt's ranks have sent messages.")
        @Nullable List<Network.Fabric> fabrics,
    @JsonPropertyDescription(
            "The latest attempt's first warning of each reason, such as a fallback to tcp.")
        @Nullable List<JobWarning> warnings,
    @JsonPropertyDescription(
            "The number of the latest attempt, from 1. Each restart or resumption begins one.")
        int attempt,
    @JsonPropertyDescription("How many restarts have been spent of runPolicy.backoffLimit.")
        int restarts,
    @JsonPropertyDescription(
            "The image that supplies Muster's runtime. A job keeps the one that it started with.")
        @Nullable String runtimeImage,
    @JsonPropertyDescription("When the job was started or last resumed, in RFC 3339 form.")
        @Nullable String startTime,
    @JsonPropertyDescription("When the job succeeded or failed, in RFC 3339 form.")
        @Nullable String completionTime,
    @JsonPropertyDescription(
            "The number of workers in all groups. Of an elastic job, how many it runs on.")
        @Nullable Integer workers,
    @JsonPropertyDescription(
            "Of a job with workerGroups, each group's slotsPerWorker, between commas.")
        @Nullable String slotsPerWorker,
    @JsonPropertyDescription("The label selector of the workers, for the scale subresource.")
        @Nullable String selector,
    @JsonPropertyDescription(
            "The latest attempt whose ranks were let start. Until that is the present one, a"
                + " pending job can be corrected.")
        @Nullable Integer startedAttempt,
    @JsonPropertyDescription(
            "A digest of what the attempt's pods are made from, which shows a correction.")
        @Nullable String templateDigest,
    @JsonPropertyDescription(
            "What the next restart depends on. Absent if Muster 0.1.0 started the job.")
        @Nullable RestartState restartState) {}

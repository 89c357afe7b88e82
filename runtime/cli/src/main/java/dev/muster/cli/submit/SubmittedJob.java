package dev.muster.cli.submit;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.muster.api.v1.MPIJob;
import dev.muster.cli.cluster.JobState;
import dev.muster.cli.cluster.Kubectl;
import dev.muster.diagnosis.DiagnosedException;
import dev.muster.launcher.pod.SubmitGate;
import dev.muster.plan.JobPlan;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** A stored job, and what {@code muster submit} notes in its annotations for a later command. */
record SubmittedJob(MPIJob job) {
  private static final String DIGEST = "muster.dev/submitted";
  private static final String TIME = "muster.dev/submitted-at";
  private static final String DOWNLOAD = "muster.dev/download";
  private static final String HELD_TTL = "muster.dev/ttl-seconds-once-seen";
  private static final String SEEN = "muster.dev/seen";

  private static final String TTL = "ttlSecondsAfterFinished";

  /** Prepares a manifest. Its time to live is held back, as that would delete unseen output. */
  static void annotate(ObjectNode manifest, String digest, JobFiles files) {
    ObjectNode annotations = manifest.withObject("/metadata/annotations");
    annotations.remove(List.of(TIME, HELD_TTL, SEEN));
    annotations.put(DIGEST, digest).put(DOWNLOAD, files.downloadName());
    if (files.download().isPresent()) {
      annotations.put(TIME, files.packedAt().toString());
    }
    JsonNode ttl = manifest.at("/spec/runPolicy/" + TTL);
    if (ttl.isNumber()) {
      annotations.put(HELD_TTL, String.valueOf(ttl.longValue()));
      manifest.withObject("/spec/runPolicy").remove(TTL);
    }
  }

  /** The patch that says that the job's output and results are with its user. */
  ObjectNode seenPatch() {
    ObjectNode patch = Kubectl.JSON.createObjectNode();
    patch.withObject("/metadata").put("uid", job.getMetadata().getUid());
    patch.withObject("/metadata/annotations").put(SEEN, "true");
    annotation(HELD_TTL)
        .ifPresent(ttl -> patch.withObject("/spec/runPolicy").put(TTL, Long.parseLong(ttl)));
    return patch;
  }

  String name() {
    return job.getMetadata().getName();
  }

  /** Empty if something else has created the job. */
  Optional<String> digest() {
    return annotation(DIGEST);
  }

  /** See {@link JobFiles#downloadName}. */
  Optional<String> downloadName() {
    return annotation(DOWNLOAD);
  }

  /** Whether the muster command of 0.1.0 submitted it. That moved files in another format. */
  boolean isFromOlderCommand() {
    return downloadName().isEmpty();
  }

  String describeState() {
    return isFinished() ? "has finished, with output that nobody has seen" : "is still under way";
  }

  /** The refusal of a submission that has this job's name, but not its digest. */
  DiagnosedException conflict() {
    String state = name() + " " + describeState();
    return isFromOlderCommand()
        ? new DiagnosedException(
            "JobExists",
            state + ", and an older muster command submitted it.",
            "Use that command to get its output and results, or --replace to discard them.")
        : new DiagnosedException(
            "JobExists",
            state + ", and is from another manifest or other files.",
            "Add --attach %s to get its output and results, or --replace to discard them."
                .formatted(name()));
  }

  /** When the job was submitted. A result does not replace a local file that has changed since. */
  Instant time() {
    return Instant.parse(annotation(TIME).orElse(job.getMetadata().getCreationTimestamp()));
  }

  boolean hasGate() {
    return Stream.ofNullable(JobPlan.of(job).launcherTemplate().getSpec())
        .flatMap(pod -> pod.getContainers().stream())
        .flatMap(container -> container.getEnv().stream())
        .anyMatch(variable -> SubmitGate.VARIABLE.equals(variable.getName()));
  }

  boolean isFinished() {
    return JobState.of(job).phase().finished();
  }

  /**
   * Whether deleting it loses nothing: its output was seen, it never ran, or it is being deleted
   * already.
   */
  boolean isDisposable() {
    JobState state = JobState.of(job);
    boolean neverRan =
        state.attempt() == 1
            && state.failure().filter(cause -> cause.reason().equals("NoUpload")).isPresent();
    return job.isMarkedForDeletion()
        || (isFinished() && (neverRan || annotation(SEEN).isPresent()));
  }

  private Optional<String> annotation(String key) {
    return Optional.ofNullable(job.getMetadata().getAnnotations()).map(all -> all.get(key));
  }
}

package dev.muster.cli.cluster;

import static java.util.Objects.requireNonNullElse;

import dev.muster.api.v1.Failure;
import dev.muster.api.v1.JobCondition;
import dev.muster.api.v1.MPIJob;
import dev.muster.api.v1.MPIJobStatus;
import dev.muster.api.v1.Phase;
import java.util.List;
import java.util.Optional;

/**
 * What a job's status says, with a default for each field that is absent.
 *
 * @param attempt 0 before the first
 * @param notRunning the condition Running, while it is False
 * @param lastOutput the end of the output of the latest attempt that has failed
 */
public record JobState(
    Phase phase,
    int attempt,
    int restarts,
    Optional<JobCondition> notRunning,
    Optional<Failure> failure,
    Optional<String> lastOutput) {
  /** The state of a job that no operator has seen. */
  public static final JobState UNSEEN =
      new JobState(Phase.PENDING, 0, 0, Optional.empty(), Optional.empty(), Optional.empty());

  public static JobState of(MPIJob job) {
    MPIJobStatus status = job.getStatus();
    if (status == null) {
      return UNSEEN;
    }
    return new JobState(
        requireNonNullElse(status.phase(), Phase.PENDING),
        status.attempt(),
        status.restarts(),
        requireNonNullElse(status.conditions(), List.<JobCondition>of()).stream()
            .filter(condition -> condition.type().equals(JobCondition.RUNNING))
            .filter(condition -> !condition.holds())
            .findFirst(),
        Optional.ofNullable(status.failure()),
        Optional.ofNullable(status.lastOutput()));
  }

  /** Why no ranks run, such as {@code Unschedulable: 0/2 nodes are available}. */
  public Optional<String> whyNotRunning() {
    return notRunning.map(condition -> condition.reason() + ": " + condition.message());
  }

  public boolean isRunning(int number) {
    return phase == Phase.RUNNING && attempt == number;
  }
}

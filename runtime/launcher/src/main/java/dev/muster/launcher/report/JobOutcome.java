package dev.muster.launcher.report;

import dev.muster.diagnosis.Diagnosis;
import dev.muster.launcher.protocol.JobFailure;
import java.util.List;
import java.util.Optional;

/**
 * How a job went.
 *
 * @param fabrics those that its ranks sent on, the fastest first
 * @param warnings the first of each reason
 */
public record JobOutcome(
    Optional<JobFailure> failure, List<String> fabrics, List<Diagnosis> warnings) {
  /** The outcome of a job that never began. */
  public static JobOutcome of(JobFailure failure) {
    return new JobOutcome(Optional.of(failure), List.of(), List.of());
  }
}

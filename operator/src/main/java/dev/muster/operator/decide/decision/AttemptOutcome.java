package dev.muster.operator.decide.decision;

import dev.muster.api.v1.Failure;

/** Whether an attempt has ended, and how. */
public sealed interface AttemptOutcome {
  record InProgress() implements AttemptOutcome {}

  /** The attempt has failed, and a kubelet is about to report the cause. */
  record AwaitingCause() implements AttemptOutcome {}

  record Succeeded() implements AttemptOutcome {}

  record Failed(Failure failure) implements AttemptOutcome {}

  /**
   * The attempt had to make room for other work. By default another attempt follows, whatever
   * {@code backoffLimit} is.
   */
  record Preempted(Failure cause) implements AttemptOutcome {}

  /** The attempt is to make way for one on another number of workers. */
  record Resized(String message) implements AttemptOutcome {}
}

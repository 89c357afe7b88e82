package dev.muster.collective.schedule;

/** One step of a {@link Schedule}. Addresses are the schedule's own. Steps are reused. */
final class ScheduleStep {
  enum Kind {
    /** Starts sending {@code from} to {@code peer}. */
    SEND,
    /** Starts receiving {@code to} from {@code peer}. */
    RECEIVE,
    /** Waits for every send and receive so far. */
    AWAIT,
    /** {@code to = from}. */
    COPY,
    /** {@code to = from op with}. */
    COMBINE,
    /** Starts receiving {@code with} from {@code peer}, and combining it with {@code from}. */
    BEGIN_RECEIVE_COMBINE,
    /** Completes the last fold, whose message has been awaited. */
    FINISH_RECEIVE_COMBINE
  }

  Kind kind = Kind.AWAIT;
  int peer;
  long length;
  long from;
  long operand;
  long to;

  /** For a fold: whether {@code from} is the left operand. */
  boolean oursFirst;

  /** For a fold: whether {@code to} is still being sent when it starts. */
  boolean overlapsSend;
}

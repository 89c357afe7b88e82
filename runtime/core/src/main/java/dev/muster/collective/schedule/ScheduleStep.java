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
    /** {@code to = from op operand}. */
    COMBINE,
    /**
     * Starts receiving {@code operand} from {@code peer}, and combining it with {@code from} into
     * {@code to}.
     */
    BEGIN_RECEIVE_COMBINE,
    /** Combines what is left of the vector that was last received, which has been waited for. */
    FINISH_RECEIVE_COMBINE
  }

  Kind kind = Kind.AWAIT;
  int peer;
  long length;
  long from;
  long operand;
  long to;

  /** When a received vector is combined: whether {@code from} is the left operand. */
  boolean oursFirst;

  /**
   * When a received vector is combined: whether {@code to} is still being sent as the step starts.
   */
  boolean overlapsSend;

  /** Returns a step of its own with the same values. */
  ScheduleStep copy() {
    ScheduleStep copy = new ScheduleStep();
    copy.kind = kind;
    copy.peer = peer;
    copy.length = length;
    copy.from = from;
    copy.operand = operand;
    copy.to = to;
    copy.oursFirst = oursFirst;
    copy.overlapsSend = overlapsSend;
    return copy;
  }
}

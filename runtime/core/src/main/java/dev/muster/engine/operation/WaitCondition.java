package dev.muster.engine.operation;

/** Something to wait for, which only the engine's progress can make true. */
public interface WaitCondition {
  boolean isMet();

  /** Adds the messages that it still waits for to a description. */
  void describe(WaitDescription description);

  /**
   * Returns a peer that has called Finalize although this condition needs it, or {@link
   * FinalizeQuery#NOBODY}.
   */
  default int blockedBy(FinalizeQuery query) {
    return FinalizeQuery.NOBODY;
  }
}

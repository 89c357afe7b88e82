package dev.muster.engine.operation;

/** Something to wait for, which only the engine's progress can make true. */
public interface WaitCondition {
  boolean isMet();

  /** Adds the messages that it still needs. */
  void describe(WaitDescription description);

  /** The peer whose Finalize means that it will never be met, or {@link FinalizeQuery#NOBODY}. */
  default int blockedBy(FinalizeQuery query) {
    return FinalizeQuery.NOBODY;
  }
}

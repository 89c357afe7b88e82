package dev.muster.engine;

/** Something to wait for, which only the engine's progress can make true. */
public interface Condition {
  boolean isMet();

  /** Adds the messages that it still needs. */
  void describe(Wait wait);

  /** The peer whose Finalize means that it will never be met, or {@link Inquiry#NOBODY}. */
  default int blockedBy(Inquiry inquiry) {
    return Inquiry.NOBODY;
  }
}

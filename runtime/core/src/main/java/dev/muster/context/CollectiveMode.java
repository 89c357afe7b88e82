package dev.muster.context;

import dev.muster.collective.schedule.PersistentCollective;

/** Who calls a collective, and whether the call waits for it to complete. */
public enum CollectiveMode {
  /** A call of the program, which returns when the collective is complete. */
  BLOCKING,
  /** A call of the program, which only starts the collective. */
  NONBLOCKING,
  /**
   * A call of the program, which only prepares the collective. The operation that it returns is a
   * {@link PersistentCollective}.
   */
  PERSISTENT,
  /** A blocking step within another call. It has tags that no call of the program can match. */
  INTERNAL;

  boolean isBlocking() {
    return this == BLOCKING || this == INTERNAL;
  }
}

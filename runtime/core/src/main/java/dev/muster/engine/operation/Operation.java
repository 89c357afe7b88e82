package dev.muster.engine.operation;

import dev.muster.diagnosis.CallException;
import dev.muster.engine.matching.Envelope;
import org.jspecify.annotations.Nullable;

/**
 * The work behind an MPI request, such as a send, a receive or a collective. It is complete once
 * its condition is met.
 */
public interface Operation extends WaitCondition {
  /** What a call returns that has done all its work, and has no status of its own. */
  Operation DONE = new Completed(Envelope.ANY_SOURCE);

  /** As {@link #DONE}, with a source in its status. */
  static Operation completed(int source) {
    return new Completed(source);
  }

  /** Describes the outcome, once it is complete. */
  default <S> S status(StatusFactory<S> statusFactory) {
    return statusFactory.of(Envelope.ANY_SOURCE, Envelope.ANY_TAG, 0);
  }

  /** Why it failed, once it is complete. */
  default @Nullable CallException error() {
    return null;
  }

  /** Whether it completed by being cancelled. */
  default boolean isCancelled() {
    return false;
  }

  /**
   * Runs the program's own code that advances it, if it has any, and returns whether it needs to be
   * polled again. Call this only outside the engine.
   *
   * @param waiting whether that code may block until the operation is complete
   */
  default boolean poll(boolean waiting) {
    return false;
  }

  /**
   * Withdraws it if nothing has matched it yet. Either way it must still be completed. Call this
   * only within the engine.
   */
  default void cancel() {}

  /**
   * Ends the caller's use of it. If it is not complete, it goes on. Call this only within the
   * engine.
   */
  default void release() {}

  /** An operation that had nothing left to do when its call returned. Its status has no bytes. */
  final class Completed implements Operation {
    private final int source;

    private Completed(int source) {
      this.source = source;
    }

    @Override
    public boolean isMet() {
      return true;
    }

    @Override
    public void describe(WaitDescription description) {
      // It awaits nothing.
    }

    @Override
    public <S> S status(StatusFactory<S> statusFactory) {
      return statusFactory.of(source, Envelope.ANY_TAG, 0);
    }
  }
}

package dev.muster.engine.progress;

import static java.util.Objects.requireNonNull;

import dev.muster.engine.operation.Operation;
import dev.muster.engine.protocol.CompletionListener;
import dev.muster.engine.protocol.Protocol;
import dev.muster.engine.protocol.Transfer;
import org.jspecify.annotations.Nullable;

/**
 * An operation of several messages, such as a collective, which the progress loop advances. It is
 * advanced when it starts and when a transfer that it {@linkplain #isDone asked about} completes,
 * so a waiting task costs nothing.
 */
public abstract class Task extends CompletionListener implements Operation {
  @Nullable TaskQueue queue;
  boolean queued;

  /** Does what can be done without waiting. It may be called when there is nothing to do. */
  protected abstract void advance(Protocol protocol);

  /** Whether it may run the program's own code, and so may be advanced only during an MPI call. */
  protected boolean callsProgram() {
    return false;
  }

  /** Whether a transfer is complete. If it is not, this task is advanced when it is. */
  protected final boolean isDone(Transfer transfer) {
    if (transfer.isMet()) {
      return true;
    }
    transfer.setListener(this);
    return false;
  }

  /**
   * Leaves the progress loop, so that the object can be started anew. A task that was woken during
   * its last advance would otherwise be advanced once more, perhaps on behalf of its next owner.
   */
  protected final void stop() {
    queued = false;
    queue = null;
  }

  /**
   * Has the task advanced again. Call this only within the engine; other code calls {@code
   * Engine.wake}.
   */
  @Override
  public final void wake() {
    requireNonNull(queue, "the task is not running").add(this);
  }
}

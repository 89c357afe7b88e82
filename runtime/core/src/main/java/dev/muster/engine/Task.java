package dev.muster.engine;

import static java.util.Objects.requireNonNull;

import org.jspecify.annotations.Nullable;

/**
 * Work of many messages, which the progress loop advances. It is advanced when it starts and when a
 * transfer that it {@linkplain #isDone asked about} completes, so a waiting task costs nothing.
 */
public abstract class Task extends Listener implements Operation {
  @Nullable Tasks loop;
  boolean queued;

  /** Does what can be done without waiting. It may be called when there is nothing to do. */
  protected abstract void advance(Protocol protocol);

  /** Whether it may run code of the program's, and so must wait until the program is in MPI. */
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
    loop = null;
  }

  /** Has the task advanced again. Only for code within the engine; see {@link Engine#wake}. */
  @Override
  public final void wake() {
    requireNonNull(loop, "the task is not running").add(this);
  }
}

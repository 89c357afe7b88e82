package dev.muster.engine.protocol;

/**
 * A task or thread that waits for a {@link Transfer}. It is woken within the engine, and must not
 * call the engine.
 */
public abstract class CompletionListener {
  protected abstract void wake();
}

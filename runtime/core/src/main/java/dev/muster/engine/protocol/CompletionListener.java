package dev.muster.engine.protocol;

/** Whoever is held up by a {@link Transfer}. It is told within the engine, and must not call it. */
public abstract class CompletionListener {
  protected abstract void wake();
}

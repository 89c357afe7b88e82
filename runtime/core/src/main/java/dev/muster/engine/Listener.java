package dev.muster.engine;

/** Whoever is held up by a {@link Transfer}. It is told within the engine, and must not call it. */
public abstract class Listener {
  protected abstract void wake();
}

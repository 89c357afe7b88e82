package dev.muster.engine.operation;

/** Makes a binding's own status object, so that the engine need not allocate one of its own. */
public interface StatusFactory<S> {
  S of(int source, int tag, long bytes);
}

package dev.muster.engine.operation;

/** Makes a binding's own status object, so that no other is allocated on the way. */
public interface StatusFactory<S> {
  S of(int source, int tag, long bytes);
}

package dev.muster.fabric;

/** Sets a faster fabric up between two ranks, over a connection that they have just made. */
public interface Negotiator {
  /** Called at both ends, on a background thread, which it must not hold up. */
  void negotiate(int peer, NegotiationChannel channel);
}

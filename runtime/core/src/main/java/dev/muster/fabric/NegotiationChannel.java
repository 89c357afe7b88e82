package dev.muster.fabric;

import java.util.concurrent.CompletableFuture;

/** A talk in rounds between the two ends of a new connection, before any frame. */
public interface NegotiationChannel {
  /** Sends a message of under 64 KiB, and gets the other end's. It fails if the connection does. */
  CompletableFuture<byte[]> exchange(byte[] ours);

  /** Leaves the connection to frames. It costs nothing until either end sends one. */
  void end();
}

package dev.muster.fabric;

import java.util.concurrent.CompletableFuture;

/**
 * A new connection on which the two ends exchange messages in rounds, before it carries any frame.
 */
public interface NegotiationChannel {
  /** Sends a message of under 64 KiB, and gets the other end's. It fails if the connection does. */
  CompletableFuture<byte[]> exchange(byte[] ours);

  /**
   * Ends the negotiation, and frees the connection for frames. It costs nothing until either end
   * sends one.
   */
  void end();
}

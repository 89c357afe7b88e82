package dev.muster.fabric;

import dev.muster.memory.Cursor;
import dev.muster.memory.Memory;
import org.jspecify.annotations.Nullable;

/** The path to one peer over one fabric. */
public interface Link {
  /** How far one call to {@link #send} got. */
  enum Outcome {
    /** The whole frame has left: it reaches the peer with no further call. */
    SENT,
    /** Some of the frame has left. */
    PARTLY_SENT,
    /** Nothing has left, for want of room or of a connection. */
    BLOCKED
  }

  /**
   * Sends as much of a frame as there is room for, without waiting. Until the outcome is {@link
   * Outcome#SENT}, the next call must be for the same frame.
   */
  Outcome send(long word0, long word1, long word2, Cursor payload);

  /**
   * Sends a whole frame whose third word is 0, or else sends nothing and returns false. A link need
   * not implement this fast path. It is called only when no other frame is half sent.
   */
  default boolean sendAtOnce(long word0, long word1, Memory payload, long offset, long length) {
    return false;
  }

  /** The frames that come the other way, if the link can show them where they are. */
  default @Nullable NextFrame incoming() {
    return null;
  }

  /** The rings that carry its frames just now, if it has any that native code may use. */
  default @Nullable PrivateRings privateRings() {
    return null;
  }

  /**
   * The longest message to send eagerly: up to this length, an extra copy costs less than a round
   * trip.
   */
  int eagerLimit();

  /** Whether a message of this length can go by {@link #pull} and {@link #push}. */
  default boolean allowsSingleCopy(long length) {
    return false;
  }

  /** Whether the next message to send, which can go that way, should. */
  default boolean prefersSingleCopy() {
    return false;
  }

  /**
   * Copies the receiver's share of a message straight from the sender's memory, while the sender
   * copies the rest. Both addresses are of the message's first byte. Returns whether it worked.
   */
  default boolean pull(long theirs, long ours, long length) {
    return false;
  }

  /** The sender's half of a {@link #pull}. */
  default boolean push(long theirs, long ours, long length) {
    return false;
  }
}

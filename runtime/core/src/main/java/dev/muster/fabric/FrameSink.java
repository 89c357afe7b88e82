package dev.muster.fabric;

import dev.muster.memory.Cursor;
import dev.muster.memory.Memory;

/** Takes frames from a fabric. It never refuses one, and never calls a link. */
public interface FrameSink {
  /** A frame has begun to arrive. Returns where the fabric is to write its payload. */
  Cursor begin(int peer, long word0, long word1, long word2, long payloadLength);

  /** The payload of the peer's latest frame is complete. */
  void end(int peer);

  /** A whole frame whose third word is 0 has arrived. Its payload lasts only for this call. */
  default void accept(int peer, long word0, long word1, Memory payload, long offset, int length) {
    begin(peer, word0, word1, 0, length).write(payload, offset, length);
    end(peer);
  }
}

package dev.muster.engine.protocol;

import dev.muster.fabric.FrameSink;
import dev.muster.fabric.Link;
import dev.muster.memory.Cursor;

/** A rank's link to itself. */
record SelfLink(int self, FrameSink sink) implements Link {
  @Override
  public Outcome send(long word0, long word1, long word2, Cursor payload) {
    sink.begin(self, word0, word1, word2, payload.length()).writeRest(payload);
    sink.end(self);
    return Outcome.SENT;
  }

  /**
   * A blocking send to oneself hangs unless it is buffered, so this is as much as an array can
   * hold.
   */
  @Override
  public int eagerLimit() {
    return 1 << 30;
  }
}

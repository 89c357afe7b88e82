package dev.muster.fabric.tcp.datapath;

import static dev.muster.fabric.tcp.datapath.StagingBuffer.HEADER_BYTES;

import dev.muster.fabric.Link.Outcome;
import dev.muster.memory.Cursor;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.GatheringByteChannel;

/** Writes frames to one socket, from wherever the last write stopped. */
final class FrameWriter {
  private final GatheringByteChannel socket;
  private final StagingBuffer staging;

  /** How much of the current frame, header included, the socket has taken. */
  private long sent;

  FrameWriter(GatheringByteChannel socket, StagingBuffer staging) {
    this.socket = socket;
    this.staging = staging;
  }

  Outcome write(long word0, long word1, long word2, Cursor payload) throws IOException {
    boolean wasAlive = payload.isAlive();
    try {
      return writeRest(word0, word1, word2, payload);
    } catch (IllegalStateException e) {
      if (!wasAlive || payload.isAlive()) {
        throw e;
      }
      // Its arena was closed just now. The frame must still be finished, from the staging buffer.
      staging.holder = null;
      return writeRest(word0, word1, word2, payload);
    }
  }

  private Outcome writeRest(long word0, long word1, long word2, Cursor payload) throws IOException {
    ByteBuffer buffer = staging.buffer;
    boolean direct = payload.suitsSockets() && payload.length() >= StagingBuffer.DIRECT_BYTES;
    long before = sent;
    while (sent < HEADER_BYTES + payload.length()) {
      if (staging.holder != this) {
        stage(word0, word1, word2, payload, direct);
      }
      ByteBuffer last = buffer;
      if (direct) {
        payload.seek(Math.max(0, sent - HEADER_BYTES));
        last = payload.window(Long.MAX_VALUE);
        sent += socket.write(new ByteBuffer[] {buffer, last});
      } else {
        sent += socket.write(buffer);
      }
      if (last.hasRemaining()) {
        staging.holder = this;
        return sent == before ? Outcome.BLOCKED : Outcome.PARTLY_SENT;
      }
      staging.holder = null;
    }
    sent = 0;
    return Outcome.SENT;
  }

  /**
   * Fills the staging buffer with what comes next. If the payload is written directly, that is only
   * the header.
   */
  private void stage(long word0, long word1, long word2, Cursor payload, boolean direct) {
    ByteBuffer buffer = staging.buffer;
    buffer.clear().putLong(0, word0).putLong(8, word1).putLong(16, word2);
    buffer.putLong(24, payload.length());
    int length = 0;
    if (!direct) {
      payload.seek(Math.max(0, sent - HEADER_BYTES));
      length = (int) Math.min(payload.remaining(), StagingBuffer.CAPACITY - HEADER_BYTES);
      payload.read(staging.memory, HEADER_BYTES, length);
    }
    buffer.limit(HEADER_BYTES + length).position((int) Math.min(sent, HEADER_BYTES));
  }
}

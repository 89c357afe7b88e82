package dev.muster.fabric.tcp.datapath;

import static dev.muster.fabric.tcp.datapath.StagingBuffer.HEADER_BYTES;

import dev.muster.fabric.Link.Outcome;
import dev.muster.memory.Cursor;
import java.io.IOException;

/** Writes frames to one socket, from wherever the last write stopped. */
final class FrameWriter {
  private final DataSocket socket;
  private final StagingBuffer staging;

  /** How much of the current frame, header included, the socket has taken. */
  private long sent;

  /** The part of the staging buffer that is still to be sent, while this is its holder. */
  private int from;

  private int to;

  FrameWriter(DataSocket socket, StagingBuffer staging) {
    this.socket = socket;
    this.staging = staging;
  }

  Outcome write(long word0, long word1, long word2, Cursor payload, boolean inBurst)
      throws IOException {
    long[] header = staging.header;
    header[0] = word0;
    header[1] = word1;
    header[2] = word2;
    header[3] = payload.length() | (inBurst ? StagingBuffer.IN_BURST : 0);
    long before = sent;
    if (payload.length() >= StagingBuffer.DIRECT_BYTES && socket.canUse(payload)) {
      writeDirectly(payload);
    } else {
      writeStaged(payload);
    }
    if (sent < HEADER_BYTES + payload.length()) {
      return sent == before ? Outcome.BLOCKED : Outcome.PARTLY_SENT;
    }
    sent = 0;
    return Outcome.SENT;
  }

  private void writeDirectly(Cursor payload) throws IOException {
    stageHeader(payload);
    try {
      sent += socket.write(staging, from, to, payload);
    } catch (IllegalStateException e) {
      if (payload.isAlive()) {
        throw e;
      }
      writeStaged(payload); // its arena was closed just now, but the frame must still be finished
    }
  }

  private void writeStaged(Cursor payload) throws IOException {
    do {
      if (staging.holder != this) {
        stageHeader(payload);
        int length = (int) Math.min(payload.remaining(), StagingBuffer.CAPACITY - HEADER_BYTES);
        payload.read(staging.memory, HEADER_BYTES, length);
        to += length;
      }
      int count = socket.write(staging, from, to);
      sent += count;
      from += count;
      staging.holder = from < to ? this : null;
    } while (from == to && sent < HEADER_BYTES + payload.length());
  }

  /** Stages what is left of the header, and moves the payload to its first unsent byte. */
  private void stageHeader(Cursor payload) {
    staging.holder = null;
    staging.storeHeader();
    from = (int) Math.min(sent, HEADER_BYTES);
    to = HEADER_BYTES;
    payload.seek(sent - from);
  }
}

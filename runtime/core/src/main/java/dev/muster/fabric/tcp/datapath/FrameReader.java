package dev.muster.fabric.tcp.datapath;

import static dev.muster.fabric.tcp.datapath.StagingBuffer.HEADER_BYTES;

import dev.muster.fabric.FrameSink;
import dev.muster.memory.Cursor;
import java.io.EOFException;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.ReadableByteChannel;
import org.jspecify.annotations.Nullable;

/** Cuts the bytes that arrive on one socket into frames. */
final class FrameReader {
  /** Between frames it reads only this much, as a long payload may go straight to its place. */
  private static final int FIRST_READ = StagingBuffer.DIRECT_BYTES + HEADER_BYTES;

  private final int peer;
  private final ReadableByteChannel socket;
  private final StagingBuffer staging;
  private final byte[] partHeader = new byte[HEADER_BYTES];
  private int partHeaderLength;
  private @Nullable Cursor payload;
  private long remaining;

  FrameReader(int peer, ReadableByteChannel socket, StagingBuffer staging) {
    this.peer = peer;
    this.socket = socket;
    this.staging = staging;
  }

  /** Reads once, and returns whether there was anything. */
  boolean read(FrameSink sink) throws IOException {
    Cursor target = payload;
    if (target != null
        && target.suitsSockets()
        && Math.min(remaining, target.remaining()) >= StagingBuffer.DIRECT_BYTES) {
      return readDirectly(target, sink);
    }
    ByteBuffer buffer = staging.buffer.clear();
    buffer.limit((int) Math.min(remaining + FIRST_READ, StagingBuffer.CAPACITY));
    if (read(buffer.position(partHeaderLength)) == 0) {
      return false;
    }
    if (partHeaderLength > 0) {
      buffer.put(0, partHeader, 0, partHeaderLength);
    }
    parse(sink);
    return true;
  }

  private boolean readDirectly(Cursor target, FrameSink sink) throws IOException {
    int count;
    try {
      count = read(target.window(remaining));
    } catch (IllegalStateException e) {
      if (target.isAlive()) {
        throw e;
      }
      return read(
          sink); // its arena was closed just now, so the rest goes through the staging buffer
    }
    target.seek(target.position() + count);
    consumed(count, sink);
    return count > 0;
  }

  private int read(ByteBuffer buffer) throws IOException {
    int count = socket.read(buffer);
    if (count < 0) {
      throw new EOFException("closed by the other end");
    }
    return count;
  }

  private void parse(FrameSink sink) {
    ByteBuffer buffer = staging.buffer;
    int end = buffer.position();
    int at = 0;
    while (at < end) {
      Cursor target = payload;
      if (target == null) {
        if (end - at < HEADER_BYTES) {
          buffer.get(at, partHeader, 0, end - at);
          break;
        }
        remaining = buffer.getLong(at + 24);
        target =
            sink.begin(
                peer,
                buffer.getLong(at),
                buffer.getLong(at + 8),
                buffer.getLong(at + 16),
                remaining);
        payload = target;
        at += HEADER_BYTES;
      }
      int count = (int) Math.min(remaining, end - at);
      target.write(staging.memory, at, count);
      at += count;
      consumed(count, sink);
    }
    partHeaderLength = end - at;
  }

  private void consumed(int count, FrameSink sink) {
    remaining -= count;
    if (remaining == 0) {
      payload = null;
      sink.end(peer);
    }
  }
}

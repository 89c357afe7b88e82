package dev.muster.fabric.tcp.datapath;

import static dev.muster.fabric.tcp.datapath.StagingBuffer.HEADER_BYTES;

import dev.muster.fabric.FrameSink;
import dev.muster.memory.Cursor;
import dev.muster.memory.Memory;
import java.io.EOFException;
import java.io.IOException;
import org.jspecify.annotations.Nullable;

/** Cuts the bytes that arrive on one socket into frames. */
final class FrameReader {
  /** Between frames it reads only this much, as a long payload may go straight to its place. */
  private static final int FIRST_READ = StagingBuffer.DIRECT_BYTES + HEADER_BYTES;

  /**
   * A staged payload is passed on in multiples of this, up to its last piece. A reduction then gets
   * whole elements, and can combine each piece while the next one travels.
   */
  private static final int GRAIN = HEADER_BYTES;

  private final int peer;
  private final DataSocket socket;
  private final StagingBuffer staging;

  /** What the last read left over: less than a header, or less than a grain. */
  private final Memory carried = Memory.wrap(new byte[HEADER_BYTES]);

  private int carriedLength;
  private @Nullable Cursor payload;

  /** How much of the payload has not been passed on. */
  private long remaining;

  private boolean inBurst;

  FrameReader(int peer, DataSocket socket, StagingBuffer staging) {
    this.peer = peer;
    this.socket = socket;
    this.staging = staging;
  }

  /** Reads once, and returns whether there was anything. */
  boolean read(FrameSink sink) throws IOException {
    Cursor target = payload;
    if (target != null && goesDirectly(target)) {
      return readDirectly(target, sink);
    }
    int limit = (int) Math.min(remaining + FIRST_READ, StagingBuffer.CAPACITY);
    int count = socket.read(staging, carriedLength, limit);
    if (count <= 0) {
      return isSome(count);
    }
    parse(carriedLength + count, sink);
    return true;
  }

  /** Whether the sender of the latest frame may be holding further ones back. */
  boolean isInBurst() {
    return inBurst;
  }

  private boolean goesDirectly(Cursor target) {
    return Math.min(remaining, target.remaining()) >= StagingBuffer.DIRECT_BYTES
        && !target.isIntercepted()
        && socket.canUse(target);
  }

  private boolean readDirectly(Cursor target, FrameSink sink) throws IOException {
    target.write(carried, 0, carriedLength);
    remaining -= carriedLength;
    carriedLength = 0;
    long count;
    try {
      count = socket.read(target, remaining);
    } catch (IllegalStateException e) {
      if (target.isAlive()) {
        throw e;
      }
      return read(sink); // its arena was closed just now, so the rest is staged
    }
    if (!isSome(count)) {
      return false;
    }
    target.seek(target.position() + count);
    consumed(count, sink);
    return true;
  }

  private static boolean isSome(long count) throws EOFException {
    if (count < 0) {
      throw new EOFException("closed by the other end");
    }
    return count > 0;
  }

  private void parse(int end, FrameSink sink) {
    if (carriedLength > 0) {
      Memory.copy(carried, 0, staging.memory, 0, carriedLength);
    }
    int at = 0;
    while (end - at >= HEADER_BYTES || (payload != null && end - at >= remaining)) {
      Cursor target = payload;
      at = target == null ? beginFrame(at, end, sink) : passOn(target, at, end, sink);
    }
    carriedLength = end - at;
    if (carriedLength > 0) {
      Memory.copy(staging.memory, at, carried, 0, carriedLength);
    }
  }

  /** Takes the header at an offset, or its whole frame, and returns the offset after that. */
  private int beginFrame(int at, int end, FrameSink sink) {
    staging.loadHeader(at);
    long[] header = staging.header;
    long length = header[3] & ~StagingBuffer.IN_BURST;
    int start = at + HEADER_BYTES;
    inBurst = length != header[3];
    if (header[2] == 0 && length <= end - start) {
      sink.accept(peer, header[0], header[1], staging.memory, start, (int) length);
      return start + (int) length;
    }
    payload = sink.begin(peer, header[0], header[1], header[2], length);
    remaining = length;
    return start;
  }

  private int passOn(Cursor target, int at, int end, FrameSink sink) {
    int count = remaining <= end - at ? (int) remaining : (end - at) & -GRAIN;
    target.write(staging.memory, at, count);
    consumed(count, sink);
    return at + count;
  }

  private void consumed(long count, FrameSink sink) {
    remaining -= count;
    if (remaining == 0) {
      payload = null;
      sink.end(peer);
    }
  }
}

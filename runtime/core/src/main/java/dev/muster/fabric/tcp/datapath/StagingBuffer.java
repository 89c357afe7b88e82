package dev.muster.fabric.tcp.datapath;

import dev.muster.memory.Memory;
import java.nio.ByteBuffer;
import org.jspecify.annotations.Nullable;

/**
 * Native memory through which bytes pass between a socket and a message. All of a rank's
 * connections share one for each direction, so a connection costs no buffer.
 */
final class StagingBuffer {
  /** A frame's three words and its payload's length. */
  static final int HEADER_BYTES = 32;

  /**
   * This bit of the length says that the sender may hold later frames back: {@link NagleControl}.
   */
  static final long IN_BURST = Long.MIN_VALUE;

  /** A payload that the socket can use skips this buffer if at least this much of it is left. */
  static final int DIRECT_BYTES = 16 << 10;

  static final int CAPACITY = (128 << 10) + HEADER_BYTES;

  private final ByteBuffer buffer = ByteBuffer.allocateDirect(CAPACITY);
  final Memory memory = Memory.wrap(buffer);
  final long address = memory.locate(0, CAPACITY);

  /** The words of one header, on their way into or out of the buffer. */
  final long[] header = new long[HEADER_BYTES / Long.BYTES];

  private final Memory headerMemory = Memory.wrap(header);

  /** The writer whose unsent bytes the buffer still holds. */
  @Nullable FrameWriter holder;

  /** Copies {@link #header} to the start of the buffer. */
  void storeHeader() {
    Memory.copy(headerMemory, 0, memory, 0, HEADER_BYTES);
  }

  void loadHeader(int offset) {
    Memory.copy(memory, offset, headerMemory, 0, HEADER_BYTES);
  }

  /** Returns some of its bytes for a channel. The result lasts until the next call. */
  ByteBuffer range(int from, int to) {
    return buffer.limit(to).position(from);
  }
}

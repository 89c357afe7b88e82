package dev.muster.fabric.tcp.datapath;

import dev.muster.memory.Memory;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import org.jspecify.annotations.Nullable;

/**
 * Native memory through which bytes pass between a socket and a message. All of a rank's
 * connections share one for each direction, so a connection costs no buffer.
 */
final class StagingBuffer {
  /** A frame's three words and its payload's length. */
  static final int HEADER_BYTES = 32;

  /** A payload outside the heap skips this buffer if at least this much of it is left. */
  static final int DIRECT_BYTES = 16 << 10;

  static final int CAPACITY = (128 << 10) + HEADER_BYTES;

  final ByteBuffer buffer = ByteBuffer.allocateDirect(CAPACITY).order(ByteOrder.LITTLE_ENDIAN);
  final Memory memory = Memory.wrap(buffer);

  /** The writer whose unsent bytes the buffer still holds. */
  @Nullable FrameWriter holder;
}

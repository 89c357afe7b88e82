package dev.muster.datatype.packing;

import dev.muster.memory.Memory;
import java.lang.foreign.Arena;
import org.jspecify.annotations.Nullable;

/** A copy of a message, to send while the original is overwritten. */
public final class MessageCopy implements AutoCloseable {
  /** A longer one is native, so that it needs no room on the heap. */
  private static final long MAX_HEAP_BYTES = 4 << 20;

  private final @Nullable Arena arena;
  private final Memory memory;

  @SuppressWarnings("MustBeClosedChecker") // by close()
  public MessageCopy(Memory original, long bytes) {
    arena = bytes > MAX_HEAP_BYTES ? Arena.ofShared() : null;
    memory =
        arena == null ? Memory.wrap(new byte[(int) bytes]) : Memory.ofOwn(arena.allocate(bytes));
    Memory.copy(original, 0, memory, 0, bytes);
    if (!original.isAlive()) {
      close();
      throw PackedData.closed("send buffer");
    }
  }

  public Memory memory() {
    return memory;
  }

  @Override
  public void close() {
    if (arena != null) {
      arena.close();
    }
  }
}

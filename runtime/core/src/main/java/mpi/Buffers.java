package mpi;

import dev.muster.memory.Memory;
import java.lang.ref.WeakReference;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import org.jspecify.annotations.Nullable;

/**
 * Finds the {@link Memory} of an array or NIO buffer. Wrapping one allocates, so recent ones are
 * cached. The collector may drop the whole cache, so it keeps no buffer alive. Entries are
 * immutable, so a race between threads can only cause a miss.
 */
@SuppressWarnings("ReferenceEquality") // NIO buffers are "equal" if their contents are
final class Buffers {
  private static final int SLOTS = 1024;
  private static final int PROBES = 8;

  private record Entry(Object buffer, Memory memory) {}

  private static WeakReference<@Nullable Entry @Nullable []> recent = new WeakReference<>(null);

  private Buffers() {}

  static @Nullable Memory of(@Nullable Object buffer) {
    if (buffer == null) {
      return null;
    }
    @Nullable Entry[] table = recent.get();
    if (table == null) {
      table = new Entry[SLOTS];
      recent = new WeakReference<>(table);
    }
    int home = System.identityHashCode(buffer);
    int slot = home;
    for (int probe = 0; probe < PROBES; probe++) {
      Entry entry = table[(home + probe) & (SLOTS - 1)];
      if (entry == null) {
        slot = home + probe;
        break;
      }
      if (entry.buffer() == buffer) {
        if (!isReordered(buffer, entry.memory())) {
          return entry.memory();
        }
        slot = home + probe;
        break;
      }
    }
    Memory memory = Slices.wrap(buffer);
    table[slot & (SLOTS - 1)] = new Entry(buffer, memory);
    return memory;
  }

  /** Checks the byte order, which is the only thing that can change in a cached buffer. */
  private static boolean isReordered(Object buffer, Memory memory) {
    return buffer instanceof ByteBuffer bytes
        && (bytes.order() != ByteOrder.nativeOrder()) != memory.isSwapped();
  }

  /**
   * Works like {@link #of}, but returns {@code otherMemory} if the buffer is the call's other
   * buffer.
   */
  static @Nullable Memory of(
      @Nullable Object buffer, @Nullable Object other, @Nullable Memory otherMemory) {
    return buffer == other ? otherMemory : of(buffer);
  }
}

package dev.muster.memory;

import static java.lang.foreign.ValueLayout.JAVA_BYTE;

import java.lang.foreign.MemorySegment;

/**
 * The copies that {@link RawMemory} cannot make: those of booleans, of elements in the other byte
 * order, and of memory whose arena may be closed meanwhile.
 */
final class CheckedCopy {
  private static final int SWAP_BLOCK_BYTES = 8192;

  private CheckedCopy() {}

  static void copy(Memory from, long fromOffset, Memory to, long toOffset, long length) {
    boolean wasInterrupted = Thread.currentThread().isInterrupted();
    try {
      if (from.plain && to.plain) {
        MemorySegment.copy(from.stored(), fromOffset, to.stored(), toOffset, length);
      } else {
        copyIndirectly(from, fromOffset, to, toOffset, length);
      }
    } catch (IllegalStateException e) {
      Memory.dropIfClosed(e, from, to, wasInterrupted);
    }
  }

  private static void copyIndirectly(
      Memory from, long fromOffset, Memory to, long toOffset, long length) {
    if (from.swapsElements() || to.swapsElements()) {
      copySwapping(from, fromOffset, to, toOffset, length);
    } else if (from.booleans == null && to.booleans == null) {
      MemorySegment.copy(from.segment(), fromOffset, to.segment(), toOffset, length);
    } else {
      for (long i = 0; i < length; i++) {
        put(to, toOffset + i, get(from, fromOffset + i));
      }
    }
  }

  /**
   * At least one of the memories {@linkplain Memory#swapsElements swaps}, and neither is a view.
   */
  private static void copySwapping(
      Memory from, long fromOffset, Memory to, long toOffset, long length) {
    if (to.isSegment()) {
      ByteSwap.copy(
          from.segment(), from.element().size(), fromOffset, to.segment(), toOffset, length, true);
    } else if (from.isSegment()) {
      ByteSwap.copy(
          to.segment(), to.element().size(), toOffset, from.segment(), fromOffset, length, false);
    } else {
      Memory block = Memory.wrap(new byte[(int) Math.min(length, SWAP_BLOCK_BYTES)]);
      for (long done = 0; done < length; done += SWAP_BLOCK_BYTES) {
        long bytes = Math.min(SWAP_BLOCK_BYTES, length - done);
        long at = toOffset > fromOffset ? length - done - bytes : done; // the two may overlap
        Memory.copy(from, fromOffset + at, block, 0, bytes);
        Memory.copy(block, 0, to, toOffset + at, bytes);
      }
    }
  }

  private static byte get(Memory memory, long offset) {
    if (memory.booleans == null) {
      return memory.segment().get(JAVA_BYTE, offset);
    }
    return (byte) (memory.booleans[(int) offset] ? 1 : 0);
  }

  private static void put(Memory memory, long offset, byte value) {
    if (memory.booleans == null) {
      memory.segment().set(JAVA_BYTE, offset, value);
    } else {
      memory.booleans[(int) offset] = value != 0;
    }
  }
}

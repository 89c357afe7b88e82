package dev.muster.abi;

import dev.muster.diagnosis.CallException;
import dev.muster.diagnosis.ErrorClass;
import dev.muster.memory.Memory;
import org.jspecify.annotations.Nullable;

/**
 * Finds the {@link Memory} of a buffer argument: a pointer, or a negative number that stands for a
 * {@link Section} or a special value. Recent pointers are remembered, so a call allocates none.
 */
final class Buffers {
  static final long IN_PLACE = -1;

  // As in descriptors.c.
  private static final long UNKNOWN_DESCRIPTOR = -2;
  private static final long POLYMORPHIC = -3;
  private static final long SECTION_TAG = 0xf8L << 56;
  private static final long TAG_MASK = 0xffL << 56;

  private static final int SLOT_BITS = 6;
  private static final long MIXER = 0x9e3779b97f4a7c15L;

  /** Immutable, so threads that race can only cause a miss. */
  private record Entry(long address, Memory memory) {}

  private static final @Nullable Entry[] RECENT = new Entry[1 << SLOT_BITS];

  private Buffers() {}

  static Memory at(long buffer) {
    int slot = (int) ((buffer * MIXER) >>> (Long.SIZE - SLOT_BITS));
    Entry entry = RECENT[slot];
    if (entry == null || entry.address != buffer) {
      if (buffer < 0) {
        return section(buffer).memory();
      }
      entry = new Entry(buffer, Memory.at(buffer));
      RECENT[slot] = entry;
    }
    return entry.memory;
  }

  /** What begins {@code offset} bytes from the start of a buffer, where that is 0 or less. */
  static Memory before(long buffer, long offset) {
    if (buffer >= 0 || offset == 0) {
      return at(buffer + offset);
    }
    Section _ = section(buffer);
    throw new CallException(
        ErrorClass.BUFFER, "a displacement reaches before the start of the array section");
  }

  /** Where a buffer's first element is. */
  static long start(long buffer) {
    return buffer >= IN_PLACE ? buffer : section(buffer).start();
  }

  /** The address of memory that other ranks reach by displacements, and so can have no gaps. */
  static long exposed(long buffer, long bytes) {
    long start = start(buffer);
    if (start != buffer && bytes > 0) {
      throw new CallException(
          ErrorClass.BUFFER,
          "base is an array section that is not contiguous, which a window's memory must be; give"
              + " the whole array, and reach the section with a target datatype");
    }
    return start;
  }

  private static Section section(long buffer) {
    if ((buffer & TAG_MASK) != SECTION_TAG) {
      throw new CallException(ErrorClass.BUFFER, refusal(buffer));
    }
    return new Section(buffer & ~TAG_MASK);
  }

  private static String refusal(long buffer) {
    if (buffer == UNKNOWN_DESCRIPTOR) {
      return "the buffer's descriptor is not gfortran's or flang's; compile the program with"
          + " mpifort, or with the modules in include/no-descriptors";
    }
    if (buffer == POLYMORPHIC) {
      return "the buffer is polymorphic, which gfortran does not describe; make the call inside a"
          + " select type";
    }
    return buffer == IN_PLACE
        ? "MPI_IN_PLACE is not allowed for this buffer"
        : "the buffer's address is invalid";
  }
}

package dev.muster.abi.argument;

import dev.muster.abi.constant.ProgramAbi;
import dev.muster.diagnosis.CallException;
import dev.muster.diagnosis.ErrorClass;
import dev.muster.memory.Memory;
import org.jspecify.annotations.Nullable;

/**
 * Finds the {@link Memory} of a buffer argument. The argument is a pointer, or a negative number
 * that stands for an {@link ArraySection} or a special value. Recent pointers are cached, so that a
 * call that repeats one allocates nothing.
 */
public final class Buffers {
  public static final long IN_PLACE = -1;

  // descriptors.c defines the same values.
  private static final long UNKNOWN_DESCRIPTOR = -4;
  private static final long POLYMORPHIC = -3;
  private static final long SECTION_TAG = 0xf8L << 56;
  private static final long TAG_MASK = 0xffL << 56;

  private static final int SLOT_BITS = 9;
  private static final long HASH_MULTIPLIER = 0x9e3779b97f4a7c15L;

  /** An entry is immutable, so a race between threads can only cause a cache miss. */
  private record Entry(long address, Memory memory) {}

  private static final @Nullable Entry[] RECENT = new Entry[1 << SLOT_BITS];

  private Buffers() {}

  public static Memory at(long buffer) {
    int slot = (int) ((buffer * HASH_MULTIPLIER) >>> (Long.SIZE - SLOT_BITS));
    Entry entry = RECENT[slot];
    return entry != null && entry.address == buffer ? entry.memory : add(slot, buffer);
  }

  private static Memory add(int slot, long buffer) {
    if (!isPointer(buffer)) {
      return section(buffer).memory();
    }
    Memory memory = Memory.at(buffer);
    RECENT[slot] = new Entry(buffer, memory);
    return memory;
  }

  /** As {@link #at}, but returns no memory for anything but a plain pointer, and so never fails. */
  public static Memory orNone(long buffer) {
    return buffer >= 0 ? at(buffer) : Memory.NONE;
  }

  /** Translates a collective's buffer from the standard ABI, where MPI_IN_PLACE differs. */
  public static long fromStandard(long buffer) {
    return buffer == ProgramAbi.STANDARD_IN_PLACE ? IN_PLACE : buffer;
  }

  /** Returns the memory at an offset from the start of a buffer. The offset is 0 or negative. */
  public static Memory atOffset(long buffer, long offset) {
    if (isPointer(buffer) || offset == 0) {
      return at(buffer + offset);
    }
    ArraySection _ = section(buffer);
    throw new CallException(
        ErrorClass.BUFFER, "a displacement reaches before the start of the array section");
  }

  /** Returns the address of a buffer's first element. */
  public static long start(long buffer) {
    boolean constant = buffer == IN_PLACE || buffer == ProgramAbi.BUFFER_AUTOMATIC;
    return constant || isPointer(buffer) ? buffer : section(buffer).start();
  }

  /**
   * Returns the address of a window's memory. It must be contiguous, as other ranks reach it by
   * displacements.
   */
  public static long windowBase(long buffer, long bytes) {
    long start = start(buffer);
    if (start != buffer && bytes > 0) {
      throw new CallException(
          ErrorClass.BUFFER,
          "base is an array section that is not contiguous, which a window's memory must be; give"
              + " the whole array, and reach the section with a target datatype");
    }
    return start;
  }

  /** A pointer is negative if the program has subtracted a datatype's lower bound from it. */
  private static boolean isPointer(long buffer) {
    return buffer >= 0 || (buffer < -Memory.FIRST_PAGE_BYTES && (buffer & TAG_MASK) == TAG_MASK);
  }

  private static ArraySection section(long buffer) {
    if ((buffer & TAG_MASK) != SECTION_TAG) {
      throw new CallException(ErrorClass.BUFFER, whyInvalid(buffer));
    }
    return new ArraySection(buffer & ~TAG_MASK);
  }

  private static String whyInvalid(long buffer) {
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

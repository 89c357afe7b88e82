package dev.muster.memory;

import dev.muster.os.Libmuster;
import java.lang.foreign.MemorySegment;
import java.lang.invoke.VarHandle;
import jdk.internal.misc.Unsafe;
import org.jspecify.annotations.Nullable;

/**
 * Reads, writes and copies memory by address. Nothing is checked, so the caller must keep the
 * memory alive.
 *
 * <p>The JVM's first-tier compiler turns each access into one instruction, if the JVM exports its
 * {@code Unsafe}, as one that Muster starts does. Any other JVM goes through {@link WholeSegment}.
 */
public final class RawMemory {
  /** Whether {@code Unsafe} is used. Only then can a copy reach into arrays. */
  static final boolean IS_DIRECT =
      Object.class.getModule().isExported("jdk.internal.misc", RawMemory.class.getModule());

  /** Up to this size, a loop over words costs less than a call out of Java. */
  private static final int SHORT_BYTES = 128;

  /** From this size, the C library's copy gains more than it costs to hold an array still. */
  private static final int LONG_ARRAY_BYTES = 2048;

  private static final class Direct {
    static final Unsafe UNSAFE = Unsafe.getUnsafe();
  }

  private RawMemory() {}

  public static byte getByte(long address) {
    return IS_DIRECT ? Direct.UNSAFE.getByte(null, address) : WholeSegment.getByte(address);
  }

  public static int getInt(long address) {
    return IS_DIRECT ? Direct.UNSAFE.getInt(null, address) : WholeSegment.getInt(address);
  }

  public static long getLong(long address) {
    return IS_DIRECT ? Direct.UNSAFE.getLong(null, address) : WholeSegment.getLong(address);
  }

  public static void setInt(long address, int value) {
    if (IS_DIRECT) {
      Direct.UNSAFE.putInt(null, address, value);
    } else {
      WholeSegment.setInt(address, value);
    }
  }

  public static void setLong(long address, long value) {
    if (IS_DIRECT) {
      Direct.UNSAFE.putLong(null, address, value);
    } else {
      WholeSegment.setLong(address, value);
    }
  }

  public static int getIntVolatile(long address) {
    return IS_DIRECT
        ? Direct.UNSAFE.getIntVolatile(null, address)
        : WholeSegment.getIntVolatile(address);
  }

  public static long getLongVolatile(long address) {
    return IS_DIRECT
        ? Direct.UNSAFE.getLongVolatile(null, address)
        : WholeSegment.getLongVolatile(address);
  }

  public static void setIntVolatile(long address, int value) {
    if (IS_DIRECT) {
      Direct.UNSAFE.putIntVolatile(null, address, value);
    } else {
      WholeSegment.setIntVolatile(address, value);
    }
  }

  public static void setLongVolatile(long address, long value) {
    if (IS_DIRECT) {
      Direct.UNSAFE.putLongVolatile(null, address, value);
    } else {
      WholeSegment.setLongVolatile(address, value);
    }
  }

  public static int getAndAddInt(long address, int value) {
    return IS_DIRECT
        ? Direct.UNSAFE.getAndAddInt(null, address, value)
        : WholeSegment.getAndAddInt(address, value);
  }

  public static int getAndSetInt(long address, int value) {
    return IS_DIRECT
        ? Direct.UNSAFE.getAndSetInt(null, address, value)
        : WholeSegment.getAndSetInt(address, value);
  }

  public static boolean compareAndSetLong(long address, long expected, long value) {
    return IS_DIRECT
        ? Direct.UNSAFE.compareAndSetLong(null, address, expected, value)
        : WholeSegment.compareAndSetLong(address, expected, value);
  }

  /** Stores a value after all earlier loads and stores, at no cost on x86. */
  public static void setLongRelease(long address, long value) {
    if (IS_DIRECT) {
      VarHandle.releaseFence(); // The first tier would make Unsafe's own form a volatile store.
      Direct.UNSAFE.putLong(null, address, value);
    } else {
      WholeSegment.setLongRelease(address, value);
    }
  }

  /** Returns all memory from an address on, as a segment. */
  public static MemorySegment from(long address) {
    return WholeSegment.ALL.asSlice(address);
  }

  /** Where the first element of a primitive array lies within it. */
  static long headerBytes(Object array) {
    return Direct.UNSAFE.arrayBaseOffset(array.getClass());
  }

  /**
   * Copies between two ranges that may overlap. Both memories must be {@link Memory#isFlat flat}.
   */
  static void copy(Memory from, long fromOffset, Memory to, long toOffset, long length) {
    Object source = from.array;
    Object target = to.array;
    long read = from.rawStart + fromOffset;
    long write = to.rawStart + toOffset;
    // A loop that runs forwards may not write where it has yet to read.
    if (!IS_DIRECT || length > SHORT_BYTES || (write > read && write - read < length)) {
      copyAtOnce(from, fromOffset, to, toOffset, length);
      return;
    }
    int left = (int) length;
    for (; left >= Long.BYTES; left -= Long.BYTES, read += Long.BYTES, write += Long.BYTES) {
      Direct.UNSAFE.putLong(target, write, Direct.UNSAFE.getLong(source, read));
    }
    for (; left > 0; left--) {
      Direct.UNSAFE.putByte(target, write++, Direct.UNSAFE.getByte(source, read++));
    }
  }

  private static void copyAtOnce(
      Memory from, long fromOffset, Memory to, long toOffset, long length) {
    long read = from.start + fromOffset;
    long write = to.start + toOffset;
    if (Libmuster.IS_LOADED
        && (length >= LONG_ARRAY_BYTES || (from.array == null && to.array == null))) {
      memmove(from.array, read, to.array, write, length);
    } else if (IS_DIRECT) {
      Direct.UNSAFE.copyMemory(
          from.array, from.rawStart + fromOffset, to.array, to.rawStart + toOffset, length);
    } else {
      WholeSegment.copy(read, write, length);
    }
  }

  /** Each side is an offset into the elements of an array, or with no array an address. */
  private static native void memmove(
      @Nullable Object source, long from, @Nullable Object target, long to, long length);
}

package dev.muster.memory;

import static java.lang.foreign.ValueLayout.JAVA_BYTE;
import static java.lang.foreign.ValueLayout.JAVA_DOUBLE_UNALIGNED;
import static java.lang.foreign.ValueLayout.JAVA_INT_UNALIGNED;
import static java.lang.foreign.ValueLayout.JAVA_LONG_UNALIGNED;

import java.lang.foreign.MemorySegment;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.nio.ByteOrder;
import org.jspecify.annotations.Nullable;

/**
 * The whole address space of the process, as one constant segment. An access to it compiles to one
 * instruction, whereas an access to any other segment first checks that segment's class, scope and
 * bounds. Nothing is checked here, so the caller must keep the memory alive.
 */
@SuppressWarnings({"restricted", "IfChainToSwitch"}) // a switch on types is slow until compiled
public final class RawMemory {
  public static final MemorySegment ALL = MemorySegment.NULL.reinterpret(Long.MAX_VALUE);

  /** Up to this size, a loop over words costs less than setting up the JDK's copy. */
  private static final int SHORT_BYTES = 64;

  private static final VarHandle WORDS =
      MethodHandles.byteArrayViewVarHandle(long[].class, ByteOrder.nativeOrder());

  private RawMemory() {}

  static void copy(long from, long to, long length) {
    if (length > SHORT_BYTES || (from < to + length && to < from + length)) {
      MemorySegment.copy(ALL, from, ALL, to, length);
      return;
    }
    int done = 0;
    for (; done + Long.BYTES <= (int) length; done += Long.BYTES) {
      ALL.set(JAVA_LONG_UNALIGNED, to + done, ALL.get(JAVA_LONG_UNALIGNED, from + done));
    }
    for (; done < (int) length; done++) {
      ALL.set(JAVA_BYTE, to + done, ALL.get(JAVA_BYTE, from + done));
    }
  }

  /** Copies from an array to an address. Returns false if it has no loop for this kind of array. */
  static boolean read(@Nullable Object array, long offset, long to, long length) {
    if (array instanceof double[] doubles && ((offset | length) & 7) == 0) {
      int first = (int) (offset >> 3);
      if (length == Double.BYTES) {
        ALL.set(JAVA_DOUBLE_UNALIGNED, to, doubles[first]);
      } else {
        MemorySegment.copy(doubles, first, ALL, JAVA_DOUBLE_UNALIGNED, to, (int) (length >> 3));
      }
    } else if (array instanceof byte[] bytes) {
      if (length == Long.BYTES) {
        ALL.set(JAVA_LONG_UNALIGNED, to, (long) WORDS.get(bytes, (int) offset));
      } else {
        MemorySegment.copy(bytes, (int) offset, ALL, JAVA_BYTE, to, (int) length);
      }
    } else if (array instanceof int[] ints && ((offset | length) & 3) == 0) {
      MemorySegment.copy(
          ints, (int) (offset >> 2), ALL, JAVA_INT_UNALIGNED, to, (int) (length >> 2));
    } else if (array instanceof long[] longs && ((offset | length) & 7) == 0) {
      MemorySegment.copy(
          longs, (int) (offset >> 3), ALL, JAVA_LONG_UNALIGNED, to, (int) (length >> 3));
    } else {
      return false;
    }
    return true;
  }

  /** Copies from an address to an array. Returns false if it has no loop for this kind of array. */
  static boolean write(long from, @Nullable Object array, long offset, long length) {
    if (array instanceof double[] doubles && ((offset | length) & 7) == 0) {
      int first = (int) (offset >> 3);
      if (length == Double.BYTES) {
        doubles[first] = ALL.get(JAVA_DOUBLE_UNALIGNED, from);
      } else {
        MemorySegment.copy(ALL, JAVA_DOUBLE_UNALIGNED, from, doubles, first, (int) (length >> 3));
      }
    } else if (array instanceof byte[] bytes) {
      if (length == Long.BYTES) {
        WORDS.set(bytes, (int) offset, ALL.get(JAVA_LONG_UNALIGNED, from));
      } else {
        MemorySegment.copy(ALL, JAVA_BYTE, from, bytes, (int) offset, (int) length);
      }
    } else if (array instanceof int[] ints && ((offset | length) & 3) == 0) {
      MemorySegment.copy(
          ALL, JAVA_INT_UNALIGNED, from, ints, (int) (offset >> 2), (int) (length >> 2));
    } else if (array instanceof long[] longs && ((offset | length) & 7) == 0) {
      MemorySegment.copy(
          ALL, JAVA_LONG_UNALIGNED, from, longs, (int) (offset >> 3), (int) (length >> 3));
    } else {
      return false;
    }
    return true;
  }
}

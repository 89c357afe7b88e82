package dev.muster.memory;

import static java.lang.foreign.ValueLayout.JAVA_BYTE;
import static java.lang.foreign.ValueLayout.JAVA_INT_UNALIGNED;
import static java.lang.foreign.ValueLayout.JAVA_LONG_UNALIGNED;
import static java.lang.foreign.ValueLayout.JAVA_SHORT_UNALIGNED;

import java.lang.foreign.MemorySegment;
import java.lang.foreign.ValueLayout;
import java.nio.ByteOrder;

/** Copies values and reverses the bytes of each, to change their byte order. */
public final class ByteSwap {

  private ByteSwap() {}

  /**
   * Copies between a buffer whose elements are in the other byte order and plain bytes. The copy
   * may begin and end within an element, as a fabric's copies do.
   *
   * @param size of one element
   * @param reads whether the copy is from {@code elements} to {@code plain}
   */
  static void copy(
      MemorySegment elements,
      int size,
      long offset,
      MemorySegment plain,
      long at,
      long length,
      boolean reads) {

    for (long done = 0; done < length; ) {
      long count = (offset + done) % size == 0 ? (length - done) / size : 0;
      long mirrored = (offset + done) ^ (size - 1);
      if (count > 0 && reads) {
        reverse(elements, offset + done, plain, at + done, size, count);
      } else if (count > 0) {
        reverse(plain, at + done, elements, offset + done, size, count);
      } else if (reads) {
        plain.set(JAVA_BYTE, at + done, elements.get(JAVA_BYTE, mirrored));
      } else {
        elements.set(JAVA_BYTE, mirrored, plain.get(JAVA_BYTE, at + done));
      }
      done += Math.max(1, count * size);
    }
  }

  /** Copies values of 2, 4 or 8 bytes, and reverses the bytes of each. The two may overlap. */
  public static void reverse(
      MemorySegment from, long fromOffset, MemorySegment to, long toOffset, int size, long count) {
    ValueLayout value =
        size == 2 ? JAVA_SHORT_UNALIGNED : size == 4 ? JAVA_INT_UNALIGNED : JAVA_LONG_UNALIGNED;
    MemorySegment.copy(
        from,
        value.withOrder(ByteOrder.LITTLE_ENDIAN),
        fromOffset,
        to,
        value.withOrder(ByteOrder.BIG_ENDIAN),
        toOffset,
        count);
  }
}

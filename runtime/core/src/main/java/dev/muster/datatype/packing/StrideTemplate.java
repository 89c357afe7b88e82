package dev.muster.datatype.packing;

import static java.lang.foreign.ValueLayout.JAVA_BYTE;
import static java.lang.foreign.ValueLayout.JAVA_INT_UNALIGNED;
import static java.lang.foreign.ValueLayout.JAVA_LONG_UNALIGNED;
import static java.lang.foreign.ValueLayout.JAVA_SHORT_UNALIGNED;

import java.lang.constant.ConstantDescs;
import java.lang.foreign.MemorySegment;
import java.lang.invoke.MethodHandles;

/**
 * The code of every {@link StrideLoop}. This class is never loaded under its own name: its bytes
 * are defined as a hidden class once for each shape.
 */
final class StrideTemplate extends StrideLoop {
  private static final int BULK_BYTES = 64;

  private static final Shape SHAPE = shape();
  private static final int BYTES = SHAPE.bytes();

  private static Shape shape() {
    try {
      return MethodHandles.classData(
          MethodHandles.lookup(), ConstantDescs.DEFAULT_NAME, Shape.class);
    } catch (IllegalAccessException e) {
      throw new LinkageError("a class has no access to itself", e);
    }
  }

  @Override
  boolean takes(MemorySegment unpacked, MemorySegment packed) {
    return unpacked.getClass() == SHAPE.unpacked() && packed.getClass() == SHAPE.packed();
  }

  @Override
  void move(
      MemorySegment anyUnpacked,
      long offset,
      long stride,
      MemorySegment anyPacked,
      long position,
      long bytes,
      int count) {
    MemorySegment unpacked = SHAPE.unpacked().cast(anyUnpacked);
    long size = BYTES == 0 ? bytes : BYTES;
    MemorySegment packed = SHAPE.packed().cast(anyPacked);
    MemorySegment from = SHAPE.packs() ? unpacked : packed;
    MemorySegment to = SHAPE.packs() ? packed : unpacked;
    long block = offset;
    for (int i = 0; i < count; i++, block += stride) {
      long source = SHAPE.packs() ? block : position + i * size;
      long target = SHAPE.packs() ? position + i * size : block;
      if (BYTES == 0 || BYTES >= BULK_BYTES) {
        MemorySegment.copy(from, source, to, target, size);
        continue;
      }
      // One copy for each bit of the size. The size is constant, so the tests compile away.
      if ((BYTES & 32) != 0) {
        twoLongs(from, source, to, target, 0);
        twoLongs(from, source, to, target, 16);
      }
      if ((BYTES & 16) != 0) {
        twoLongs(from, source, to, target, BYTES & -32);
      }
      if ((BYTES & 8) != 0) {
        oneLong(from, source, to, target, BYTES & -16);
      }
      if ((BYTES & 4) != 0) {
        int at = BYTES & -8;
        to.set(JAVA_INT_UNALIGNED, target + at, from.get(JAVA_INT_UNALIGNED, source + at));
      }
      if ((BYTES & 2) != 0) {
        int at = BYTES & -4;
        to.set(JAVA_SHORT_UNALIGNED, target + at, from.get(JAVA_SHORT_UNALIGNED, source + at));
      }
      if ((BYTES & 1) != 0) {
        int at = BYTES & -2;
        to.set(JAVA_BYTE, target + at, from.get(JAVA_BYTE, source + at));
      }
    }
  }

  private static void twoLongs(
      MemorySegment from, long source, MemorySegment to, long target, int at) {
    oneLong(from, source, to, target, at);
    oneLong(from, source, to, target, at + Long.BYTES);
  }

  private static void oneLong(
      MemorySegment from, long source, MemorySegment to, long target, int at) {
    to.set(JAVA_LONG_UNALIGNED, target + at, from.get(JAVA_LONG_UNALIGNED, source + at));
  }
}

package dev.muster.datatype.reduction;

import static dev.muster.memory.RawMemory.ALL;
import static java.lang.foreign.ValueLayout.JAVA_DOUBLE_UNALIGNED;
import static java.lang.foreign.ValueLayout.JAVA_FLOAT_UNALIGNED;

import dev.muster.datatype.Primitive;
import dev.muster.datatype.Type;
import dev.muster.memory.Memory;
import java.lang.foreign.MemorySegment;
import java.lang.ref.Reference;

/**
 * Adds vectors of floats or doubles in one pass, without copying them. Most reductions are such
 * sums. All others are copied through the reducer's arrays.
 */
@SuppressWarnings("ReferenceEquality")
final class FloatSums {
  /** Up to this size, setting up a vectorised loop costs more than it saves. */
  private static final int FEW_BYTES = 256;

  private FloatSums() {}

  /** Writes {@code theirs + ours} to the target, or returns false if it has no loop for them. */
  static boolean add(
      Type type,
      Memory theirs,
      long theirsOffset,
      Memory ours,
      long oursOffset,
      Memory target,
      long targetOffset,
      long bytes) {
    int size = type == Primitive.DOUBLE ? Double.BYTES : type == Primitive.FLOAT ? Float.BYTES : 0;
    if (size == 0
        || (bytes & (size - 1)) != 0
        || bytes > Integer.MAX_VALUE
        || !theirs.isRaw()
        || !isPlain(ours)
        || !isPlain(target)) {
      return false;
    }
    long a = theirs.locate(theirsOffset, bytes);
    try {
      if (bytes <= FEW_BYTES) {
        addFew(size, a, ours.segment(), oursOffset, target.segment(), targetOffset, (int) bytes);
        return true;
      }
      return addMany(
          size,
          a,
          ours,
          ours.locate(oursOffset, bytes),
          target,
          target.locate(targetOffset, bytes),
          (int) bytes / size);
    } finally {
      Reference.reachabilityFence(theirs);
      Reference.reachabilityFence(ours);
      Reference.reachabilityFence(target);
    }
  }

  private static boolean isPlain(Memory memory) {
    return memory.isRaw() || memory.plainArray() != null;
  }

  private static void addFew(
      int size, long a, MemorySegment in, long b, MemorySegment out, long to, int bytes) {
    for (int at = 0; at < bytes; at += size) {
      if (size == Double.BYTES) {
        out.set(
            JAVA_DOUBLE_UNALIGNED,
            to + at,
            ALL.get(JAVA_DOUBLE_UNALIGNED, a + at) + in.get(JAVA_DOUBLE_UNALIGNED, b + at));
      } else {
        out.set(
            JAVA_FLOAT_UNALIGNED,
            to + at,
            ALL.get(JAVA_FLOAT_UNALIGNED, a + at) + in.get(JAVA_FLOAT_UNALIGNED, b + at));
      }
    }
  }

  /** Each loop has one kind of memory on each side, so that the JIT compiler vectorises it. */
  private static boolean addMany(
      int size, long a, Memory ours, long b, Memory target, long to, int count) {
    boolean doubles = size == Double.BYTES;
    int first = (int) (b / size);
    if (doubles && ours.isRaw() && target.isRaw()) {
      for (int i = 0; i < count; i++) {
        long at = 8L * i;
        ALL.set(
            JAVA_DOUBLE_UNALIGNED,
            to + at,
            ALL.get(JAVA_DOUBLE_UNALIGNED, a + at) + ALL.get(JAVA_DOUBLE_UNALIGNED, b + at));
      }
    } else if (ours.isRaw() && target.isRaw()) {
      for (int i = 0; i < count; i++) {
        long at = 4L * i;
        ALL.set(
            JAVA_FLOAT_UNALIGNED,
            to + at,
            ALL.get(JAVA_FLOAT_UNALIGNED, a + at) + ALL.get(JAVA_FLOAT_UNALIGNED, b + at));
      }
    } else if (b != to || b % size != 0) {
      return false; // one index must serve both arrays, or the loop is not vectorised
    } else if (doubles
        && ours.plainArray() instanceof double[] in
        && target.plainArray() instanceof double[] out) {
      for (int i = 0; i < count; i++) {
        out[first + i] = ALL.get(JAVA_DOUBLE_UNALIGNED, a + 8L * i) + in[first + i];
      }
    } else if (!doubles
        && ours.plainArray() instanceof float[] in
        && target.plainArray() instanceof float[] out) {
      for (int i = 0; i < count; i++) {
        out[first + i] = ALL.get(JAVA_FLOAT_UNALIGNED, a + 4L * i) + in[first + i];
      }
    } else {
      return false;
    }
    return true;
  }
}

package dev.muster.datatype.reduction;

import static java.lang.foreign.ValueLayout.JAVA_LONG_UNALIGNED;

import java.lang.foreign.MemorySegment;

/** The loops of the predefined operations for signed little-endian integers of 16 bytes. */
final class Int128Kernels {
  private static final int BYTES = 16;

  private Int128Kernels() {}

  private record Int128(long high, long low) {
    static Int128 at(MemorySegment values, long at) {
      return new Int128(
          values.get(JAVA_LONG_UNALIGNED, at + Long.BYTES), values.get(JAVA_LONG_UNALIGNED, at));
    }

    static Int128 of(boolean truth) {
      return new Int128(0, truth ? 1 : 0);
    }

    boolean isTrue() {
      return (high | low) != 0;
    }

    boolean isBelow(Int128 other) {
      return high != other.high ? high < other.high : Long.compareUnsigned(low, other.low) < 0;
    }
  }

  /** Sets {@code a[i] = a[i] op b[i]} for the integers in the first {@code bytes}. */
  static void apply(PredefinedOp op, MemorySegment a, MemorySegment b, int bytes) {
    for (long at = 0; at < bytes; at += BYTES) {
      Int128 result = apply(op, Int128.at(a, at), Int128.at(b, at));
      a.set(JAVA_LONG_UNALIGNED, at, result.low);
      a.set(JAVA_LONG_UNALIGNED, at + Long.BYTES, result.high);
    }
  }

  private static Int128 apply(PredefinedOp op, Int128 a, Int128 b) {
    return switch (op) {
      case MAX -> a.isBelow(b) ? b : a;
      case MIN -> a.isBelow(b) ? a : b;
      case SUM -> {
        long low = a.low + b.low;
        yield new Int128(a.high + b.high + (Long.compareUnsigned(low, a.low) < 0 ? 1 : 0), low);
      }
      case PROD ->
          new Int128(
              Math.unsignedMultiplyHigh(a.low, b.low) + a.high * b.low + a.low * b.high,
              a.low * b.low);
      case LAND -> Int128.of(a.isTrue() && b.isTrue());
      case LOR -> Int128.of(a.isTrue() || b.isTrue());
      case LXOR -> Int128.of(a.isTrue() != b.isTrue());
      case BAND -> new Int128(a.high & b.high, a.low & b.low);
      case BOR -> new Int128(a.high | b.high, a.low | b.low);
      case BXOR -> new Int128(a.high ^ b.high, a.low ^ b.low);
      case MINLOC, MAXLOC, REPLACE, NO_OP ->
          throw new IllegalArgumentException(op + " has no loop");
    };
  }
}

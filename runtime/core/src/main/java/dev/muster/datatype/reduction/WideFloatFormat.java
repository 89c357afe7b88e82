package dev.muster.datatype.reduction;

import static java.lang.foreign.ValueLayout.JAVA_BYTE;

import dev.muster.datatype.NativeType;
import java.lang.foreign.MemorySegment;
import java.math.BigInteger;

/**
 * A floating-point format of 16 bytes, little-endian, with an exponent of 15 bits.
 *
 * @param precision the bits of the significand
 * @param stored how many of them are stored: the x87 format has the leading one too
 */
record WideFloatFormat(int precision, int stored) {
  static final WideFloatFormat QUAD = new WideFloatFormat(113, 112);
  static final WideFloatFormat X87 = new WideFloatFormat(64, 64);
  static final WideFloatFormat LONG_DOUBLE = NativeType.LONG_DOUBLE_IS_X87 ? X87 : QUAD;

  private static final int BYTES = 16;
  private static final int EXPONENT_BITS = 15;
  private static final int NOT_FINITE = (1 << EXPONENT_BITS) - 1;
  private static final int BIAS = NOT_FINITE / 2;

  int bytes() {
    return BYTES;
  }

  BigFloat read(MemorySegment memory, long at) {
    byte[] bigEndian = new byte[BYTES];
    for (int i = 0; i < BYTES; i++) {
      bigEndian[BYTES - 1 - i] = memory.get(JAVA_BYTE, at + i);
    }
    BigInteger bits = new BigInteger(1, bigEndian);
    double sign = bits.testBit(stored + EXPONENT_BITS) ? -1 : 1;
    int biased = bits.shiftRight(stored).intValue() & NOT_FINITE;
    BigInteger fraction = low(bits, precision - 1);
    if (biased == NOT_FINITE) {
      return BigFloat.special(
          fraction.signum() == 0 ? sign * Double.POSITIVE_INFINITY : Double.NaN);
    }
    BigInteger magnitude = biased == 0 ? fraction : fraction.setBit(precision - 1);
    return magnitude.signum() == 0
        ? BigFloat.special(sign * 0)
        : new BigFloat(sign, magnitude, Math.max(biased, 1) - BIAS - (precision - 1));
  }

  /** Rounds to the nearest, and a tie to the even one. */
  void write(BigFloat value, MemorySegment memory, long at) {
    int biased = 0;
    BigInteger magnitude = BigInteger.ZERO;
    if (value.magnitude().signum() != 0) {
      biased = Math.max(1, value.exponent() + value.magnitude().bitLength() - 1 + BIAS);
      magnitude = round(value.magnitude(), biased - BIAS - (precision - 1) - value.exponent());
      if (magnitude.bitLength() > precision) {
        magnitude = magnitude.shiftRight(1);
        biased++;
      } else if (magnitude.bitLength() < precision) {
        biased = 0;
      }
    }
    if (!value.isFinite() || biased >= NOT_FINITE) {
      biased = NOT_FINITE;
      magnitude = BigInteger.valueOf(Double.isNaN(value.sign()) ? 3 : 2).shiftLeft(precision - 2);
    }
    int negative = Math.copySign(1, value.sign()) < 0 ? 1 << EXPONENT_BITS : 0;
    BigInteger bits =
        BigInteger.valueOf(negative | biased).shiftLeft(stored).or(low(magnitude, stored));
    for (int i = 0; i < BYTES; i++) {
      memory.set(JAVA_BYTE, at + i, bits.shiftRight(Byte.SIZE * i).byteValue());
    }
  }

  private static BigInteger round(BigInteger magnitude, int dropped) {
    BigInteger kept = magnitude.shiftRight(dropped);
    boolean up =
        dropped > 0
            && magnitude.testBit(dropped - 1)
            && (kept.testBit(0) || magnitude.getLowestSetBit() < dropped - 1);
    return up ? kept.add(BigInteger.ONE) : kept;
  }

  private static BigInteger low(BigInteger bits, int count) {
    return bits.and(BigInteger.ONE.shiftLeft(count).subtract(BigInteger.ONE));
  }
}

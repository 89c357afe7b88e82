package dev.muster.datatype.reduction;

import dev.muster.datatype.NativeType;

/**
 * The loops of the predefined operations for floating-point numbers of 16 bits. They compute in
 * {@code float}, which has more than twice their digits, so to round twice gives the same sum or
 * product as to round once.
 */
final class HalfFloatKernels {
  private static final int BFLOAT16_QUIET_NAN = 0x40;

  private HalfFloatKernels() {}

  /** Sets {@code a[i] = a[i] op b[i]} for the first {@code n} numbers, or parts of complex ones. */
  static void apply(PredefinedOp op, NativeType type, short[] a, short[] b, int n) {
    if (type == NativeType.BFLOAT16) {
      for (int i = 0; i < n; i++) {
        a[i] = toBfloat16(apply(op, fromBfloat16(a[i]), fromBfloat16(b[i])));
      }
    } else if (type == NativeType.FLOAT16_COMPLEX && op == PredefinedOp.PROD) {
      multiplyComplex(a, b, n);
    } else {
      for (int i = 0; i < n; i++) {
        a[i] =
            Float.floatToFloat16(apply(op, Float.float16ToFloat(a[i]), Float.float16ToFloat(b[i])));
      }
    }
  }

  private static float apply(PredefinedOp op, float a, float b) {
    if (op == PredefinedOp.SUM) {
      return a + b;
    }
    return op == PredefinedOp.PROD
        ? a * b
        : op == PredefinedOp.MAX ? Math.max(a, b) : Math.min(a, b);
  }

  private static void multiplyComplex(short[] a, short[] b, int n) {
    for (int i = 0; i < n; i += 2) {
      float real = Float.float16ToFloat(a[i]);
      float imaginary = Float.float16ToFloat(a[i + 1]);
      float otherReal = Float.float16ToFloat(b[i]);
      float otherImaginary = Float.float16ToFloat(b[i + 1]);
      a[i] = Float.floatToFloat16(real * otherReal - imaginary * otherImaginary);
      a[i + 1] = Float.floatToFloat16(real * otherImaginary + imaginary * otherReal);
    }
  }

  private static float fromBfloat16(short bits) {
    return Float.intBitsToFloat(bits << Short.SIZE);
  }

  /** Rounds to the nearest, and a tie to the even one. */
  private static short toBfloat16(float value) {
    int bits = Float.floatToRawIntBits(value);
    int upper = bits >>> Short.SIZE;
    return (short)
        (Float.isNaN(value)
            ? upper | BFLOAT16_QUIET_NAN
            : (bits + Short.MAX_VALUE + (upper & 1)) >>> Short.SIZE);
  }
}

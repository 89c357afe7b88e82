package dev.muster.datatype.reduction;

import static java.lang.foreign.ValueLayout.JAVA_BYTE;
import static java.lang.foreign.ValueLayout.JAVA_INT_UNALIGNED;
import static java.lang.foreign.ValueLayout.JAVA_LONG_UNALIGNED;

import dev.muster.datatype.NativeType;
import dev.muster.datatype.Primitive;
import java.lang.foreign.MemorySegment;

/**
 * The loops of the predefined operations for packed unsigned integers, floating-point numbers of 16
 * bytes, and the pairs among the {@link NativeType}s.
 */
final class NativeTypeKernels {
  private NativeTypeKernels() {}

  static void apply(PredefinedOp op, NativeType type, MemorySegment a, MemorySegment b, int bytes) {
    long size = type.bytes();
    WideFloatFormat format =
        type == NativeType.QUAD || type == NativeType.QUAD_COMPLEX
            ? WideFloatFormat.QUAD
            : WideFloatFormat.LONG_DOUBLE;
    for (long at = 0; at < bytes; at += size) {
      if (op == PredefinedOp.SUM || op == PredefinedOp.PROD) {
        calculate(op, format, a.asSlice(at, size), b.asSlice(at, size));
      } else if (secondWins(op, type, format, a, b, at)) {
        MemorySegment.copy(b, at, a, at, size);
      }
    }
  }

  private static void calculate(
      PredefinedOp op, WideFloatFormat format, MemorySegment a, MemorySegment b) {
    int next = format.bytes();
    if (op == PredefinedOp.SUM) {
      for (long at = 0; at < a.byteSize(); at += next) {
        format.write(format.read(a, at).plus(format.read(b, at)), a, at);
      }
    } else if (a.byteSize() == next) {
      format.write(format.read(a, 0).times(format.read(b, 0)), a, 0);
    } else {
      BigFloat real = format.read(a, 0);
      BigFloat imaginary = format.read(a, next);
      BigFloat otherReal = format.read(b, 0);
      BigFloat otherImaginary = format.read(b, next);
      format.write(real.times(otherReal).plus(imaginary.times(otherImaginary).negated()), a, 0);
      format.write(real.times(otherImaginary).plus(imaginary.times(otherReal)), a, next);
    }
  }

  private static boolean secondWins(
      PredefinedOp op,
      NativeType type,
      WideFloatFormat format,
      MemorySegment a,
      MemorySegment b,
      long at) {
    boolean least = op == PredefinedOp.MIN || op == PredefinedOp.MINLOC;
    int order =
        switch (type) {
          case UNSIGNED_BYTE ->
              CompoundKernels.compareIntegers(
                  least, a.get(JAVA_BYTE, at) & 0xff, b.get(JAVA_BYTE, at) & 0xff);
          case UNSIGNED_INT ->
              CompoundKernels.compareIntegers(
                  least,
                  Integer.compareUnsigned(
                      a.get(JAVA_INT_UNALIGNED, at), b.get(JAVA_INT_UNALIGNED, at)),
                  0);
          case UNSIGNED_LONG ->
              CompoundKernels.compareIntegers(
                  least,
                  Long.compareUnsigned(
                      a.get(JAVA_LONG_UNALIGNED, at), b.get(JAVA_LONG_UNALIGNED, at)),
                  0);
          case FLOAT2 -> CompoundKernels.order(least, Primitive.FLOAT, a, b, at);
          case DOUBLE2 -> CompoundKernels.order(least, Primitive.DOUBLE, a, b, at);
          default -> order(least, format.read(a, at), format.read(b, at));
        };
    return order != 0 ? order > 0 : indexOrder(type, a, b, at) > 0;
  }

  private static int order(boolean least, BigFloat a, BigFloat b) {
    return a.isFinite() && b.isFinite()
        ? CompoundKernels.compareReals(least, a.plus(b.negated()).sign(), 0)
        : CompoundKernels.compareReals(least, a.sign(), b.sign());
  }

  private static int indexOrder(NativeType type, MemorySegment a, MemorySegment b, long at) {
    return switch (type) {
      case FLOAT2 -> CompoundKernels.order(true, Primitive.FLOAT, a, b, at + Float.BYTES);
      case DOUBLE2 -> CompoundKernels.order(true, Primitive.DOUBLE, a, b, at + Double.BYTES);
      case LONG_DOUBLE_INT ->
          CompoundKernels.order(true, Primitive.INT, a, b, at + NativeType.LONG_DOUBLE.bytes());
      default -> 0;
    };
  }
}

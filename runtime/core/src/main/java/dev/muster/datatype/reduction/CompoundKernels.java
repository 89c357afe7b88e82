package dev.muster.datatype.reduction;

import static java.lang.foreign.ValueLayout.JAVA_DOUBLE_UNALIGNED;
import static java.lang.foreign.ValueLayout.JAVA_FLOAT_UNALIGNED;
import static java.lang.foreign.ValueLayout.JAVA_INT_UNALIGNED;
import static java.lang.foreign.ValueLayout.JAVA_LONG_UNALIGNED;
import static java.lang.foreign.ValueLayout.JAVA_SHORT_UNALIGNED;

import dev.muster.datatype.Primitive;
import java.lang.foreign.MemorySegment;

/** The loops of the predefined operations for packed pairs and complex numbers. */
final class CompoundKernels {
  private CompoundKernels() {}

  /** Multiplies the complex numbers in the first {@code n} parts. */
  static void multiply(float[] a, float[] b, int n) {
    for (int i = 0; i < n; i += 2) {
      float real = a[i] * b[i] - a[i + 1] * b[i + 1];
      a[i + 1] = a[i] * b[i + 1] + a[i + 1] * b[i];
      a[i] = real;
    }
  }

  static void multiply(double[] a, double[] b, int n) {
    for (int i = 0; i < n; i += 2) {
      double real = a[i] * b[i] - a[i + 1] * b[i + 1];
      a[i + 1] = a[i] * b[i + 1] + a[i + 1] * b[i];
      a[i] = real;
    }
  }

  /** Keeps the pair with the least or greatest value, and of equal values the lower index. */
  static void minMaxLoc(
      boolean least, Primitive value, MemorySegment a, MemorySegment b, int bytes) {
    int size = value.size() + Integer.BYTES;
    for (long at = 0; at < bytes; at += size) {
      int order = order(least, value, a, b, at);
      long index = at + value.size();
      if (order > 0
          || (order == 0 && b.get(JAVA_INT_UNALIGNED, index) < a.get(JAVA_INT_UNALIGNED, index))) {
        MemorySegment.copy(b, at, a, at, size);
      }
    }
  }

  /** Negative if the value in {@code a} wins, positive if that in {@code b} does. */
  static int order(boolean least, Primitive value, MemorySegment a, MemorySegment b, long at) {
    return switch (value) {
      case SHORT ->
          compareIntegers(least, a.get(JAVA_SHORT_UNALIGNED, at), b.get(JAVA_SHORT_UNALIGNED, at));
      case INT ->
          compareIntegers(least, a.get(JAVA_INT_UNALIGNED, at), b.get(JAVA_INT_UNALIGNED, at));
      case LONG ->
          compareIntegers(least, a.get(JAVA_LONG_UNALIGNED, at), b.get(JAVA_LONG_UNALIGNED, at));
      case FLOAT ->
          compareReals(least, a.get(JAVA_FLOAT_UNALIGNED, at), b.get(JAVA_FLOAT_UNALIGNED, at));
      default ->
          compareReals(least, a.get(JAVA_DOUBLE_UNALIGNED, at), b.get(JAVA_DOUBLE_UNALIGNED, at));
    };
  }

  static int compareIntegers(boolean least, long a, long b) {
    return least ? Long.compare(a, b) : Long.compare(b, a);
  }

  /** NaN wins, as in {@link Math#min} and {@link Math#max}, which keeps the order total. */
  static int compareReals(boolean least, double a, double b) {
    if (a == b) {
      return 0;
    }
    return least ? Double.compare(-b, -a) : Double.compare(b, a);
  }
}

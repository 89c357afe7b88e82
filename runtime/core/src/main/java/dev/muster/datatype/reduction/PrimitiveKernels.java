package dev.muster.datatype.reduction;

/**
 * The loops of the predefined operations: {@code a[i] = a[i] op b[i]} for the first {@code n}
 * elements. The JIT compiler vectorises only a plain loop over arrays, so each pair of type and
 * operation has its own.
 */
@SuppressWarnings("NarrowingCompoundAssignment") // integers wrap around, as in Java itself
final class PrimitiveKernels {
  private PrimitiveKernels() {}

  static void apply(PredefinedOp op, byte[] a, byte[] b, int n) {
    switch (op) {
      case MAX -> {
        for (int i = 0; i < n; i++) a[i] = (byte) Math.max(a[i], b[i]);
      }
      case MIN -> {
        for (int i = 0; i < n; i++) a[i] = (byte) Math.min(a[i], b[i]);
      }
      case SUM -> {
        for (int i = 0; i < n; i++) a[i] += b[i];
      }
      case PROD -> {
        for (int i = 0; i < n; i++) a[i] *= b[i];
      }
      case BAND -> {
        for (int i = 0; i < n; i++) a[i] &= b[i];
      }
      case BOR -> {
        for (int i = 0; i < n; i++) a[i] |= b[i];
      }
      case BXOR -> {
        for (int i = 0; i < n; i++) a[i] ^= b[i];
      }
      case LAND, LOR, LXOR -> {
        for (int i = 0; i < n; i++) a[i] = logical(op, a[i], b[i]);
      }
      default -> throw new IllegalArgumentException(op + " has no loop");
    }
  }

  static void apply(PredefinedOp op, char[] a, char[] b, int n) {
    switch (op) {
      case MAX -> {
        for (int i = 0; i < n; i++) a[i] = (char) Math.max(a[i], b[i]);
      }
      case MIN -> {
        for (int i = 0; i < n; i++) a[i] = (char) Math.min(a[i], b[i]);
      }
      case SUM -> {
        for (int i = 0; i < n; i++) a[i] += b[i];
      }
      case PROD -> {
        for (int i = 0; i < n; i++) a[i] *= b[i];
      }
      case BAND -> {
        for (int i = 0; i < n; i++) a[i] &= b[i];
      }
      case BOR -> {
        for (int i = 0; i < n; i++) a[i] |= b[i];
      }
      case BXOR -> {
        for (int i = 0; i < n; i++) a[i] ^= b[i];
      }
      case LAND, LOR, LXOR -> {
        for (int i = 0; i < n; i++) a[i] = (char) logical(op, a[i], b[i]);
      }
      default -> throw new IllegalArgumentException(op + " has no loop");
    }
  }

  static void apply(PredefinedOp op, short[] a, short[] b, int n) {
    switch (op) {
      case MAX -> {
        for (int i = 0; i < n; i++) a[i] = (short) Math.max(a[i], b[i]);
      }
      case MIN -> {
        for (int i = 0; i < n; i++) a[i] = (short) Math.min(a[i], b[i]);
      }
      case SUM -> {
        for (int i = 0; i < n; i++) a[i] += b[i];
      }
      case PROD -> {
        for (int i = 0; i < n; i++) a[i] *= b[i];
      }
      case BAND -> {
        for (int i = 0; i < n; i++) a[i] &= b[i];
      }
      case BOR -> {
        for (int i = 0; i < n; i++) a[i] |= b[i];
      }
      case BXOR -> {
        for (int i = 0; i < n; i++) a[i] ^= b[i];
      }
      case LAND, LOR, LXOR -> {
        for (int i = 0; i < n; i++) a[i] = logical(op, a[i], b[i]);
      }
      default -> throw new IllegalArgumentException(op + " has no loop");
    }
  }

  static void apply(PredefinedOp op, int[] a, int[] b, int n) {
    switch (op) {
      case MAX -> {
        for (int i = 0; i < n; i++) a[i] = Math.max(a[i], b[i]);
      }
      case MIN -> {
        for (int i = 0; i < n; i++) a[i] = Math.min(a[i], b[i]);
      }
      case SUM -> {
        for (int i = 0; i < n; i++) a[i] += b[i];
      }
      case PROD -> {
        for (int i = 0; i < n; i++) a[i] *= b[i];
      }
      case BAND -> {
        for (int i = 0; i < n; i++) a[i] &= b[i];
      }
      case BOR -> {
        for (int i = 0; i < n; i++) a[i] |= b[i];
      }
      case BXOR -> {
        for (int i = 0; i < n; i++) a[i] ^= b[i];
      }
      case LAND, LOR, LXOR -> {
        for (int i = 0; i < n; i++) a[i] = logical(op, a[i], b[i]);
      }
      default -> throw new IllegalArgumentException(op + " has no loop");
    }
  }

  static void apply(PredefinedOp op, long[] a, long[] b, int n) {
    switch (op) {
      case MAX -> {
        for (int i = 0; i < n; i++) a[i] = Math.max(a[i], b[i]);
      }
      case MIN -> {
        for (int i = 0; i < n; i++) a[i] = Math.min(a[i], b[i]);
      }
      case SUM -> {
        for (int i = 0; i < n; i++) a[i] += b[i];
      }
      case PROD -> {
        for (int i = 0; i < n; i++) a[i] *= b[i];
      }
      case BAND -> {
        for (int i = 0; i < n; i++) a[i] &= b[i];
      }
      case BOR -> {
        for (int i = 0; i < n; i++) a[i] |= b[i];
      }
      case BXOR -> {
        for (int i = 0; i < n; i++) a[i] ^= b[i];
      }
      case LAND, LOR, LXOR -> {
        for (int i = 0; i < n; i++) a[i] = logical(op, a[i], b[i]);
      }
      default -> throw new IllegalArgumentException(op + " has no loop");
    }
  }

  static void apply(PredefinedOp op, float[] a, float[] b, int n) {
    switch (op) {
      case MAX -> {
        for (int i = 0; i < n; i++) a[i] = Math.max(a[i], b[i]);
      }
      case MIN -> {
        for (int i = 0; i < n; i++) a[i] = Math.min(a[i], b[i]);
      }
      case SUM -> {
        for (int i = 0; i < n; i++) a[i] += b[i];
      }
      case PROD -> {
        for (int i = 0; i < n; i++) a[i] *= b[i];
      }
      default -> throw new IllegalArgumentException(op + " needs integers");
    }
  }

  static void apply(PredefinedOp op, double[] a, double[] b, int n) {
    switch (op) {
      case MAX -> {
        for (int i = 0; i < n; i++) a[i] = Math.max(a[i], b[i]);
      }
      case MIN -> {
        for (int i = 0; i < n; i++) a[i] = Math.min(a[i], b[i]);
      }
      case SUM -> {
        for (int i = 0; i < n; i++) a[i] += b[i];
      }
      case PROD -> {
        for (int i = 0; i < n; i++) a[i] *= b[i];
      }
      default -> throw new IllegalArgumentException(op + " needs integers");
    }
  }

  private static byte logical(PredefinedOp op, long a, long b) {
    boolean result =
        switch (op) {
          case LAND -> a != 0 && b != 0;
          case LOR -> a != 0 || b != 0;
          default -> (a != 0) != (b != 0);
        };
    return (byte) (result ? 1 : 0);
  }
}

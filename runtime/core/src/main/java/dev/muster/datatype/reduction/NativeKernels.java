package dev.muster.datatype.reduction;

import dev.muster.datatype.CompoundType;
import dev.muster.datatype.NativeType;
import dev.muster.datatype.Primitive;
import dev.muster.datatype.Type;
import dev.muster.memory.Memory;
import dev.muster.os.Libmuster;
import java.lang.ref.Reference;
import org.jspecify.annotations.Nullable;

/**
 * The vector loops of {@link Libmuster}, for the predefined operations on integers and floats. They
 * give the same results as {@link PrimitiveKernels}, in one pass and from the first call.
 */
public final class NativeKernels {
  /** The number of a pair of operation and type that has no loop. */
  public static final int NONE = -1;

  // reductions.c has a row for each of these, and a column for each of the first ten operations.
  private static final int INT8 = 0;
  private static final int UINT8 = 1;
  private static final int INT16 = 2;
  private static final int UINT16 = 3;
  private static final int INT32 = 4;
  private static final int UINT32 = 5;
  private static final int INT64 = 6;
  private static final int UINT64 = 7;
  private static final int FLOAT = 8;
  private static final int DOUBLE = 9;
  private static final int COLUMNS = 10;

  private NativeKernels() {}

  /** Returns the number of a loop, or {@link #NONE}. The operation must apply to the type. */
  @SuppressWarnings("EnumOrdinal") // The table is in the enum's order.
  public static int find(ReduceOp op, Type type) {
    if (!Libmuster.IS_LOADED
        || Memory.SANITIZED
        || !(op instanceof PredefinedOp predefined)
        || predefined.ordinal() >= COLUMNS) {
      return NONE;
    }
    int row = row(predefined, type instanceof Primitive ? type : type.basicType());
    return row == NONE ? NONE : row * COLUMNS + predefined.ordinal();
  }

  private static int row(PredefinedOp op, @Nullable Type type) {
    if (type instanceof Primitive primitive) {
      return switch (primitive) {
        case BYTE, BOOLEAN -> INT8;
        case SHORT -> INT16;
        case CHAR -> UINT16;
        case INT -> INT32;
        case LONG -> INT64;
        case FLOAT -> FLOAT;
        case DOUBLE -> DOUBLE;
      };
    }
    if (type instanceof CompoundType compound) {
      return compound.isComplex() && op == PredefinedOp.SUM ? row(op, compound.base()) : NONE;
    }
    if (type == NativeType.UNSIGNED_BYTE) {
      return UINT8;
    }
    return type == NativeType.UNSIGNED_INT
        ? UINT32
        : type == NativeType.UNSIGNED_LONG ? UINT64 : NONE;
  }

  /**
   * Writes {@code left op right} to {@code result}, which may be the same memory as either. It does
   * nothing and returns false unless there is a loop, all three are flat and all elements are
   * whole.
   */
  @SuppressWarnings("ReachabilityFenceUsage") // After an exception, nothing more is read.
  public static boolean apply(
      int kernel,
      Memory left,
      long leftOffset,
      Memory right,
      long rightOffset,
      Memory result,
      long resultOffset,
      long bytes) {
    if (kernel == NONE || !left.isFlat() || !right.isFlat() || !result.isFlat()) {
      return false;
    }
    boolean applied =
        reduce(
            kernel,
            left.array(),
            left.locate(leftOffset, bytes),
            right.array(),
            right.locate(rightOffset, bytes),
            result.array(),
            result.locate(resultOffset, bytes),
            bytes);
    Reference.reachabilityFence(left);
    Reference.reachabilityFence(right);
    Reference.reachabilityFence(result);
    return applied;
  }

  /** Returns a loop as a C function, whose parameters are left, right, result and bytes. */
  public static native long addressOf(int kernel);

  private static native boolean reduce(
      int kernel,
      @Nullable Object leftArray,
      long left,
      @Nullable Object rightArray,
      long right,
      @Nullable Object resultArray,
      long result,
      long bytes);
}

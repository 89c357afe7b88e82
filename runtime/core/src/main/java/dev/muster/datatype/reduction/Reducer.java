package dev.muster.datatype.reduction;

import dev.muster.datatype.CompoundType;
import dev.muster.datatype.NativeType;
import dev.muster.datatype.Primitive;
import dev.muster.datatype.Type;
import dev.muster.datatype.packing.PackedData;
import dev.muster.memory.Cursor;
import dev.muster.memory.Memory;
import java.util.Objects;
import java.util.concurrent.atomic.AtomicReference;
import org.jspecify.annotations.Nullable;

/**
 * Applies an operation to two packed vectors, for one thread at a time. Unless {@link
 * NativeKernels} can take the operands where they are, they are copied through arrays that stay in
 * the first-level cache.
 */
public final class Reducer {
  /** A multiple of the packed size of every predefined type that Java has. */
  private static final int BLOCK_BYTES = 6144;

  /**
   * A reducer for {@link #reduceLocal} to reuse, as allocating its arrays costs more than a short
   * vector does.
   */
  private static final AtomicReference<@Nullable Reducer> SPARE = new AtomicReference<>();

  private record Operands(Object a, Object b, Memory aMemory, Memory bMemory) {}

  private final @Nullable Operands[] operands = new Operands[Primitive.values().length];
  private @Nullable UserReducer user;

  /** Sets {@code inOut[i] = in[i] op inOut[i]}. */
  public static void reduceLocal(
      @Nullable Memory in, @Nullable Memory inOut, long count, Type type, ReduceOp op) {
    Memory input = PackedData.forReading("input buffer", in, count, type);
    Memory output = PackedData.forWriting("input and output buffer", inOut, count, type);
    op.check(type);
    PackedData.checkOperand(input, type);
    PackedData.checkOperand(output, type);
    long bytes = count * type.bytes();
    if (!input.mayOverlap(bytes, output, bytes)
        && NativeKernels.apply(
            NativeKernels.find(op, type), input, 0, output, 0, output, 0, bytes)) {
      return;
    }
    Reducer reducer = Objects.requireNonNullElseGet(SPARE.getAndSet(null), Reducer::new);
    reducer.combine(op, type, over(input, bytes), over(output, bytes), over(output, bytes));
    SPARE.set(reducer);
    PackedData.checkAlive("input buffer", input);
    PackedData.checkAlive("input and output buffer", output);
  }

  private static Cursor over(Memory memory, long bytes) {
    Cursor cursor = new Cursor();
    cursor.reset(memory, 0, bytes);
    return cursor;
  }

  /**
   * Writes {@code left op right} to all that remains of {@code result}, which may be the same
   * memory as either. What remains must be a whole number of elements; for a predefined operation,
   * elements of {@link Type#basicType}.
   */
  public void combine(ReduceOp op, Type type, Cursor left, Cursor right, Cursor result) {
    if (result.remaining() == 0) {
      return;
    }
    if (op instanceof PredefinedOp predefined) {
      combinePredefined(predefined, type, left, right, result);
    } else {
      if (user == null) {
        user = new UserReducer();
      }
      user.combine((UserOp) op, type, left, right, result);
    }
  }

  private void combinePredefined(
      PredefinedOp predefined, Type type, Cursor left, Cursor right, Cursor result) {
    int kernel = NativeKernels.find(predefined, type);
    long all = result.remaining();
    if (NativeKernels.apply(
        kernel,
        left.memory(),
        left.offset(),
        right.memory(),
        right.offset(),
        result.memory(),
        result.offset(),
        all)) {
      left.seek(left.position() + all);
      right.seek(right.position() + all);
      result.seek(result.position() + all);
      return;
    }
    boolean selects = predefined == PredefinedOp.REPLACE || predefined == PredefinedOp.NO_OP;
    Type basicType = selects ? Primitive.BYTE : Objects.requireNonNull(type.basicType());
    Operands arrays = operands(basicType.base());
    long block =
        basicType instanceof NativeType
            ? BLOCK_BYTES - BLOCK_BYTES % basicType.bytes()
            : BLOCK_BYTES;
    while (result.remaining() > 0) {
      int bytes = (int) Math.min(block, result.remaining());
      left.read(arrays.aMemory, 0, bytes);
      right.read(arrays.bMemory, 0, bytes);
      if (!selects
          && !NativeKernels.apply(
              kernel, arrays.aMemory, 0, arrays.bMemory, 0, arrays.aMemory, 0, bytes)) {
        apply(predefined, basicType, arrays, bytes);
      }
      result.write(predefined == PredefinedOp.REPLACE ? arrays.bMemory : arrays.aMemory, 0, bytes);
    }
  }

  @SuppressWarnings("EnumOrdinal") // an EnumMap costs as much as a short vector does
  private Operands operands(Primitive type) {
    Operands known = operands[type.ordinal()];
    if (known == null) {
      known = allocate(type);
      operands[type.ordinal()] = known;
    }
    return known;
  }

  private static Operands allocate(Primitive type) {
    Primitive element = type == Primitive.BOOLEAN ? Primitive.BYTE : type;
    Object a = element.element().newArray(BLOCK_BYTES / type.size());
    Object b = element.element().newArray(BLOCK_BYTES / type.size());
    return new Operands(a, b, Memory.wrap(a), Memory.wrap(b));
  }

  private static void apply(PredefinedOp predefined, Type basicType, Operands arrays, int bytes) {
    Object a = arrays.a;
    Object b = arrays.b;
    int count = bytes / basicType.base().size();
    if (basicType instanceof NativeType nativeType && nativeType.base() == Primitive.SHORT) {
      HalfFloatKernels.apply(predefined, nativeType, (short[]) a, (short[]) b, count);
    } else if (basicType == NativeType.INT128) {
      Int128Kernels.apply(predefined, arrays.aMemory.segment(), arrays.bMemory.segment(), bytes);
    } else if (basicType instanceof NativeType nativeType && !actsAsBase(predefined, nativeType)) {
      NativeTypeKernels.apply(
          predefined, nativeType, arrays.aMemory.segment(), arrays.bMemory.segment(), bytes);
    } else if (basicType instanceof CompoundType pair && pair.isPair()) {
      CompoundKernels.minMaxLoc(
          predefined == PredefinedOp.MINLOC,
          pair.value(),
          arrays.aMemory.segment(),
          arrays.bMemory.segment(),
          bytes);
    } else if (basicType == CompoundType.FLOAT_COMPLEX && predefined == PredefinedOp.PROD) {
      CompoundKernels.multiply((float[]) a, (float[]) b, count);
    } else if (basicType == CompoundType.DOUBLE_COMPLEX && predefined == PredefinedOp.PROD) {
      CompoundKernels.multiply((double[]) a, (double[]) b, count);
    } else {
      switch (basicType.base()) {
        case BYTE, BOOLEAN -> PrimitiveKernels.apply(predefined, (byte[]) a, (byte[]) b, count);
        case CHAR -> PrimitiveKernels.apply(predefined, (char[]) a, (char[]) b, count);
        case SHORT -> PrimitiveKernels.apply(predefined, (short[]) a, (short[]) b, count);
        case INT -> PrimitiveKernels.apply(predefined, (int[]) a, (int[]) b, count);
        case LONG -> PrimitiveKernels.apply(predefined, (long[]) a, (long[]) b, count);
        case FLOAT -> PrimitiveKernels.apply(predefined, (float[]) a, (float[]) b, count);
        case DOUBLE -> PrimitiveKernels.apply(predefined, (double[]) a, (double[]) b, count);
      }
    }
  }

  /** Whether an operation gives the same bits as it would on the signed type of that size. */
  private static boolean actsAsBase(PredefinedOp predefined, NativeType type) {
    return type.bytes() == type.base().size()
        && predefined != PredefinedOp.MIN
        && predefined != PredefinedOp.MAX;
  }
}

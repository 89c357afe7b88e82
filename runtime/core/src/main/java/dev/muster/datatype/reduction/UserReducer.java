package dev.muster.datatype.reduction;

import dev.muster.datatype.Type;
import dev.muster.datatype.layout.Bounds;
import dev.muster.datatype.packing.PackedData;
import dev.muster.diagnosis.CallException;
import dev.muster.diagnosis.ErrorClass;
import dev.muster.memory.Cursor;
import dev.muster.memory.Memory;
import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;

/**
 * Applies a user's operation. It unpacks the operands into memory of its own first, because the
 * user's function expects them as their datatype lays them out.
 */
final class UserReducer {
  /** One call of the user's function gets as many elements as fit in this, and at least one. */
  private static final int BATCH_BYTES = 1 << 20;

  /** Operands up to this size are kept for the next time. Longer ones are mapped for each use. */
  private static final int MAX_KEPT_BYTES = 4 * BATCH_BYTES;

  /**
   * A function in C may assign whole structs, and so touch bytes within an element's bounds that
   * are not its data. This many of them exist on either side of the data.
   */
  private static final int MARGIN_BYTES = 1 << 20;

  /** A function in Java may count on an array that has its whole extent, up to this. */
  private static final int JAVA_MARGIN_BYTES = 1 << 30;

  private static final int ALIGNMENT = 64;

  private MemorySegment keptIn = MemorySegment.NULL;
  private MemorySegment keptInOut = MemorySegment.NULL;

  /**
   * The place of a batch of elements in memory.
   *
   * @param origin the offset from which their displacements count
   * @param bytes the size of the memory
   */
  private record Batch(UserOp op, Type type, int count, long origin, long bytes) {
    static Batch of(UserOp op, Type type, int count) {
      Bounds bounds = type.layout().bounds();
      long low = Math.min(0, bounds.first());
      long high = Math.min(Math.max(bounds.end(), type.extent()), bounds.end() + JAVA_MARGIN_BYTES);
      if (op.takesPointers()) {
        low = Math.clamp(bounds.lower(), bounds.first() - MARGIN_BYTES, bounds.first());
        low &= -ALIGNMENT;
        high = Math.clamp(bounds.upper(), bounds.end(), bounds.end() + MARGIN_BYTES);
      }
      return new Batch(op, type, count, -low, high - low + (count - 1) * type.extent());
    }

    /** The first {@code fewer} of its elements. */
    Batch first(int fewer) {
      return new Batch(op, type, fewer, origin, bytes - (count - fewer) * type.extent());
    }
  }

  void combine(UserOp op, Type type, Cursor left, Cursor right, Cursor result) {
    // Elements that overlap or run backwards can only be laid out one at a time.
    long most = type.layout().isAscending(2) ? Math.max(1, BATCH_BYTES / type.extent()) : 1;
    Batch batch = Batch.of(op, type, (int) Math.min(most, remaining(type, result)));
    if (batch.bytes <= MAX_KEPT_BYTES) {
      if (keptIn.byteSize() < batch.bytes) {
        keptIn = Arena.ofAuto().allocate(batch.bytes, ALIGNMENT);
        keptInOut = Arena.ofAuto().allocate(batch.bytes, ALIGNMENT);
      }
      combine(batch, keptIn, keptInOut, left, right, result);
      return;
    }
    try (Arena arena = Arena.ofConfined()) {
      combine(batch, map(batch, arena), map(batch, arena), left, right, result);
    }
  }

  private static void combine(
      Batch full, MemorySegment in, MemorySegment inOut, Cursor left, Cursor right, Cursor result) {
    Type type = full.type;
    while (result.remaining() > 0) {
      Batch batch = full.first((int) Math.min(full.count, remaining(type, result)));
      long bytes = batch.count * type.bytes();
      Memory outcome = data(batch, inOut);
      left.read(data(batch, in), 0, bytes);
      right.read(outcome, 0, bytes);
      call(batch, in.asSlice(0, batch.bytes), inOut.asSlice(0, batch.bytes));
      result.write(outcome, 0, bytes);
    }
  }

  private static long remaining(Type type, Cursor result) {
    return Math.ceilDiv(result.remaining(), type.bytes());
  }

  private static MemorySegment map(Batch batch, Arena arena) {
    return SparseOperand.map(
        batch.type.layout(),
        batch.count,
        batch.origin,
        batch.bytes,
        batch.op.takesPointers(),
        arena);
  }

  private static Memory data(Batch batch, MemorySegment operand) {
    return PackedData.view(Memory.of(operand), batch.origin, batch.count, batch.type.layout());
  }

  private static void call(Batch batch, MemorySegment in, MemorySegment inOut) {
    try {
      batch.op.function().apply(in, inOut, batch.origin, batch.count, batch.type);
    } catch (Throwable thrown) {
      // Not even an Error may unwind this thread, which advances all of the rank's requests.
      throw new CallException(ErrorClass.OP, "the op's function threw " + thrown, thrown);
    }
  }
}

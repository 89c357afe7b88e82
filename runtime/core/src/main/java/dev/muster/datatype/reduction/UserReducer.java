package dev.muster.datatype.reduction;

import dev.muster.datatype.Type;
import dev.muster.datatype.packing.PackedData;
import dev.muster.diagnosis.CallException;
import dev.muster.diagnosis.ErrorClass;
import dev.muster.memory.Cursor;
import dev.muster.memory.Memory;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;

/**
 * Applies a user's operation. It unpacks the operands into buffers first, because the user's
 * function expects them as their datatype lays them out.
 */
final class UserReducer {
  /** One call of the user's function gets as many elements as fit in this, and at least one. */
  private static final int BATCH_BYTES = 1 << 20;

  private ByteBuffer in = ByteBuffer.allocate(0);
  private ByteBuffer inOut = ByteBuffer.allocate(0);

  void combine(UserOp operation, Type type, Cursor left, Cursor right, Cursor result) {
    // Elements that overlap or run backwards can only be laid out one at a time.
    long batch = type.layout().isAscending(2) ? Math.max(1, BATCH_BYTES / type.extent()) : 1;
    while (result.remaining() > 0) {
      int count = (int) Math.min(batch, Math.ceilDiv(result.remaining(), type.bytes()));
      long bytes = count * type.bytes();
      int span = (int) UserOp.span(type, count);
      if (in.capacity() < span) {
        in = ByteBuffer.allocateDirect(span);
        inOut = ByteBuffer.allocateDirect(span);
      }
      Memory outcome = PackedData.view(Memory.wrap(inOut), 0, count, type.layout());
      left.read(PackedData.view(Memory.wrap(in), 0, count, type.layout()), 0, bytes);
      right.read(outcome, 0, bytes);
      try {
        operation.function().apply(first(in, span), first(inOut, span), count, type);
      } catch (Throwable thrown) {
        // Not even an Error may unwind this thread, which advances all of the rank's requests.
        throw new CallException(ErrorClass.OP, "the op's function threw " + thrown, thrown);
      }
      result.write(outcome, 0, bytes);
    }
  }

  private static ByteBuffer first(ByteBuffer buffer, int bytes) {
    return buffer.slice(0, bytes).order(ByteOrder.nativeOrder());
  }
}

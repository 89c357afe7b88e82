package dev.muster.datatype.reduction;

import dev.muster.datatype.Type;
import dev.muster.diagnosis.CallException;
import dev.muster.diagnosis.ErrorClass;
import java.lang.foreign.MemorySegment;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;

/**
 * An operation that a program defined. It applies to any datatype.
 *
 * @param takesPointers whether the function is in C. Its segments then begin near the data, however
 *     far that is from the origin, and wide gaps in them may not be memory at all.
 */
public record UserOp(SegmentFunction function, boolean isCommutative, boolean takesPointers)
    implements ReduceOp {
  private static final int MAX_BUFFER_BYTES = Integer.MAX_VALUE - 8;

  /** The program's code. */
  @FunctionalInterface
  public interface SegmentFunction {
    /**
     * Sets {@code inOut[i] = in[i] op inOut[i]}. The segments are native, and hold {@code count}
     * elements as {@code type} lays them out.
     *
     * @param origin the offset in the segments from which the type's displacements count. Unless
     *     the function takes pointers, it is 0, or else as much as the data reaches back.
     */
    void apply(MemorySegment in, MemorySegment inOut, long origin, int count, Type type);
  }

  /** As {@link SegmentFunction}, on direct buffers in the host's byte order. */
  @FunctionalInterface
  public interface Function {
    void apply(ByteBuffer in, ByteBuffer inOut, int count, Type type);
  }

  public UserOp(SegmentFunction function, boolean isCommutative) {
    this(function, isCommutative, false);
  }

  public UserOp(Function function, boolean isCommutative) {
    this(
        (in, inOut, origin, count, type) ->
            function.apply(buffer(in, origin, type), buffer(inOut, origin, type), count, type),
        isCommutative);
  }

  /** An operand as a buffer in the host's byte order, which may lack a long gap at its end. */
  public static ByteBuffer buffer(MemorySegment operand, long origin, Type type) {
    long end = origin + type.layout().bounds().end();
    if (end > MAX_BUFFER_BYTES) {
      throw new CallException(
          ErrorClass.TYPE,
          "an element of datatype %s spans %d bytes, which no ByteBuffer holds; take segments"
              .formatted(type, end));
    }
    return operand
        .asSlice(0, operand.byteSize() > MAX_BUFFER_BYTES ? end : operand.byteSize())
        .asByteBuffer()
        .order(ByteOrder.nativeOrder());
  }

  @Override
  public void check(Type type) {}
}

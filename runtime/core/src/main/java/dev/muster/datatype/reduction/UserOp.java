package dev.muster.datatype.reduction;

import dev.muster.datatype.Type;
import dev.muster.diagnosis.CallException;
import dev.muster.diagnosis.ErrorClass;
import java.nio.ByteBuffer;

/** An operation that a program defined. */
public record UserOp(Function function, boolean isCommutative) implements ReduceOp {
  private static final int MAX_ELEMENT_BYTES = 1 << 30;

  /** The program's code. */
  @FunctionalInterface
  public interface Function {
    /**
     * Sets {@code inOut[i] = in[i] op inOut[i]}. The buffers are direct and in the host's byte
     * order, and hold {@code count} elements as {@code type} lays them out.
     */
    void apply(ByteBuffer in, ByteBuffer inOut, int count, Type type);
  }

  @Override
  public void check(Type type) {
    if (type.trueLowerBound() < 0 || span(type, 1) > MAX_ELEMENT_BYTES) {
      throw new CallException(
          ErrorClass.TYPE,
          "a user's op needs elements that lie within the first 1 GiB of their buffer, and those"
              + " of datatype "
              + type
              + " do not");
    }
  }

  /** The size of a buffer that holds {@code count} elements. */
  static long span(Type type, long count) {
    return (count - 1) * type.extent() + Math.max(type.extent(), type.layout().bounds().end());
  }
}

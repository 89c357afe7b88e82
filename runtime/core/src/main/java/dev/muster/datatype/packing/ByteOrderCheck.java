package dev.muster.datatype.packing;

import dev.muster.datatype.Primitive;
import dev.muster.datatype.Type;
import dev.muster.diagnosis.CallException;
import dev.muster.diagnosis.ErrorClass;
import dev.muster.memory.Memory;
import java.nio.ByteOrder;
import java.util.Locale;

/**
 * Decides which datatypes have one meaning in a buffer whose byte order is not the host's.
 *
 * <p>A typed buffer's order is that of its values, so those can be converted. A {@code
 * ByteBuffer}'s order says nothing of what it holds: {@code slice}, {@code duplicate} and {@code
 * wrap} give a big-endian buffer whatever order the values were written in.
 */
public final class ByteOrderCheck {
  private static final String OTHER_ORDER =
      ByteOrder.nativeOrder().equals(ByteOrder.LITTLE_ENDIAN) ? "big-endian" : "little-endian";

  private ByteOrderCheck() {}

  /** Refuses a datatype whose data could be read in two ways. */
  public static void check(String name, Memory buffer, Type type) {
    if (!buffer.isSwapped() || type.bytes() == 0) {
      return;
    }
    Primitive element = Primitive.of(buffer.element());
    if (element == Primitive.BYTE && !type.ignoresByteOrder()) {
      throw new CallException(
          ErrorClass.BUFFER,
          ("the %s is a %s ByteBuffer, so it is unclear which byte order its values of datatype %s"
                  + " have; call order(ByteOrder.nativeOrder()) on it before it is filled and"
                  + " after each slice() or duplicate(), or pass a typed view such as"
                  + " asDoubleBuffer()")
              .formatted(name, OTHER_ORDER, type));
    }
    if (element != Primitive.BYTE
        && type.signature(type.bytes()) != element.signature(type.bytes())) {
      throw new CallException(
          ErrorClass.BUFFER,
          ("the %s holds %s values of type %s, so it is unclear which byte order datatype %s should"
                  + " see; use datatype %s, or make the buffer with"
                  + " order(ByteOrder.nativeOrder())")
              .formatted(
                  name, OTHER_ORDER, element.name().toLowerCase(Locale.ROOT), type, element));
    }
  }
}

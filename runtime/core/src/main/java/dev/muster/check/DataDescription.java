package dev.muster.check;

import dev.muster.datatype.Primitive;
import dev.muster.datatype.Type;

/** How much data of which type a call has. */
public record DataDescription(Type type, long bytes) {
  /** For a call whose ranks rightly differ. */
  public static final DataDescription UNKNOWN = new DataDescription(Primitive.BYTE, -1);

  public static DataDescription of(Type type, long bytes) {
    return new DataDescription(type, bytes);
  }

  /** Equal for equal sequences of primitives; 0 for raw bytes, which match any. */
  long signature() {
    return type.isUntyped() || bytes <= 0 ? 0 : type.signature(bytes);
  }

  static boolean match(long signature, long other) {
    return signature == 0 || other == 0 || signature == other;
  }

  /** Such as "3 INT". */
  String text() {
    return (type.bytes() == 0 ? 0 : bytes / type.bytes()) + " " + type;
  }
}

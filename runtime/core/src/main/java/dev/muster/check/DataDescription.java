package dev.muster.check;

import dev.muster.datatype.Primitive;
import dev.muster.datatype.Type;

/** The datatype of a call, and the size of its data. */
public record DataDescription(Type type, long bytes) {
  /** For a call in which ranks may pass different amounts. */
  public static final DataDescription UNKNOWN = new DataDescription(Primitive.BYTE, -1);

  public static DataDescription of(Type type, long bytes) {
    return new DataDescription(type, bytes);
  }

  /** A hash of the sequence of primitives. It is 0 for raw bytes, which match any sequence. */
  long signature() {
    return type.isUntyped() || bytes <= 0 ? 0 : type.signature(bytes);
  }

  static boolean match(long signature, long other) {
    return signature == 0 || other == 0 || signature == other;
  }

  /** The data as a message shows it, such as "3 INT". */
  String text() {
    return (type.bytes() == 0 ? 0 : bytes / type.bytes()) + " " + type;
  }
}

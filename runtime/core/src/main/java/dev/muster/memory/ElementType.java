package dev.muster.memory;

import java.lang.foreign.MemorySegment;
import org.jspecify.annotations.Nullable;

/** The Java type of the elements of an array or an NIO buffer. */
public enum ElementType {
  BYTE(1),
  BOOLEAN(1),
  CHAR(2),
  SHORT(2),
  INT(4),
  LONG(8),
  FLOAT(4),
  DOUBLE(8);

  private final int size;

  ElementType(int size) {
    this.size = size;
  }

  /** The bytes in one element. */
  public int size() {
    return size;
  }

  /** The type of an array's elements, or null if the object is no array of a primitive type. */
  @SuppressWarnings("IfChainToSwitch") // A switch on types is slow in the first tier.
  static @Nullable ElementType ofArray(Object data) {
    if (data instanceof byte[]) {
      return BYTE;
    }
    if (data instanceof double[]) {
      return DOUBLE;
    }
    if (data instanceof int[]) {
      return INT;
    }
    if (data instanceof long[]) {
      return LONG;
    }
    if (data instanceof float[]) {
      return FLOAT;
    }
    if (data instanceof char[]) {
      return CHAR;
    }
    if (data instanceof short[]) {
      return SHORT;
    }
    return data instanceof boolean[] ? BOOLEAN : null;
  }

  /** The length of an array of this type. */
  int length(Object array) {
    return switch (this) {
      case BYTE -> ((byte[]) array).length;
      case BOOLEAN -> ((boolean[]) array).length;
      case CHAR -> ((char[]) array).length;
      case SHORT -> ((short[]) array).length;
      case INT -> ((int[]) array).length;
      case LONG -> ((long[]) array).length;
      case FLOAT -> ((float[]) array).length;
      case DOUBLE -> ((double[]) array).length;
    };
  }

  /** All of an array of this type, which must not be BOOLEAN. */
  MemorySegment segmentOf(Object array) {
    return switch (this) {
      case BOOLEAN -> throw new IllegalArgumentException("no segment can wrap booleans");
      case BYTE -> MemorySegment.ofArray((byte[]) array);
      case CHAR -> MemorySegment.ofArray((char[]) array);
      case SHORT -> MemorySegment.ofArray((short[]) array);
      case INT -> MemorySegment.ofArray((int[]) array);
      case LONG -> MemorySegment.ofArray((long[]) array);
      case FLOAT -> MemorySegment.ofArray((float[]) array);
      case DOUBLE -> MemorySegment.ofArray((double[]) array);
    };
  }

  /** A Java array of this type. */
  public Object newArray(int length) {
    return switch (this) {
      case BYTE -> new byte[length];
      case BOOLEAN -> new boolean[length];
      case CHAR -> new char[length];
      case SHORT -> new short[length];
      case INT -> new int[length];
      case LONG -> new long[length];
      case FLOAT -> new float[length];
      case DOUBLE -> new double[length];
    };
  }
}

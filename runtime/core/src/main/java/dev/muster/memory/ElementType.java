package dev.muster.memory;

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

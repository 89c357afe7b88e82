package dev.muster.datatype;

import dev.muster.datatype.layout.BasicLayout;
import dev.muster.datatype.layout.Layout;
import dev.muster.memory.ElementType;

/** The predefined datatypes that are Java's primitive types, in the host's byte order. */
@SuppressWarnings("ImmutableEnumChecker") // a layout never changes
public enum Primitive implements Type {
  BYTE(ElementType.BYTE),
  BOOLEAN(ElementType.BOOLEAN),
  CHAR(ElementType.CHAR),
  SHORT(ElementType.SHORT),
  INT(ElementType.INT),
  LONG(ElementType.LONG),
  FLOAT(ElementType.FLOAT),
  DOUBLE(ElementType.DOUBLE);

  private final ElementType element;
  private final int size;
  private final Layout layout;

  Primitive(ElementType element) {
    this.element = element;
    this.size = element.size();
    this.layout = new BasicLayout(this, name(), size, 1, size);
  }

  /** The datatype of an array's elements. */
  public static Primitive of(ElementType element) {
    return switch (element) {
      case BYTE -> BYTE;
      case BOOLEAN -> BOOLEAN;
      case CHAR -> CHAR;
      case SHORT -> SHORT;
      case INT -> INT;
      case LONG -> LONG;
      case FLOAT -> FLOAT;
      case DOUBLE -> DOUBLE;
    };
  }

  /** The elements of an array of this datatype. */
  public ElementType element() {
    return element;
  }

  /** The layout of another predefined type, whose value is {@code count} of this one. */
  Layout layoutFor(Type type, int count) {
    return layoutFor(type, count, size);
  }

  Layout layoutFor(Type type, int count, int alignment) {
    return new BasicLayout(type, name(), size, count, alignment);
  }

  /** The bytes in one element. */
  public int size() {
    return size;
  }

  @Override
  public long bytes() {
    return size;
  }

  @Override
  public Layout layout() {
    return layout;
  }

  @Override
  public Primitive base() {
    return this;
  }
}

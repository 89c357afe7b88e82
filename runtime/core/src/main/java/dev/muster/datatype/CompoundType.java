package dev.muster.datatype;

import dev.muster.datatype.layout.IndexedLayout;
import dev.muster.datatype.layout.Layout;
import dev.muster.datatype.layout.ResizedLayout;

/**
 * The predefined datatypes of the Java binding that are not primitive types: packed bytes, complex
 * numbers, and the pairs of {@code MINLOC} and {@code MAXLOC}.
 */
@SuppressWarnings("ImmutableEnumChecker") // a layout never changes
public enum CompoundType implements Type {
  PACKED(Primitive.BYTE, 1),
  FLOAT_COMPLEX(Primitive.FLOAT, 2),
  DOUBLE_COMPLEX(Primitive.DOUBLE, 2),
  INT2(Primitive.INT),
  SHORT_INT(Primitive.SHORT),
  LONG_INT(Primitive.LONG),
  FLOAT_INT(Primitive.FLOAT),
  DOUBLE_INT(Primitive.DOUBLE);

  private final Primitive value;
  private final boolean pair;
  private final Layout layout;

  CompoundType(Primitive value, int parts) {
    this.value = value;
    this.pair = false;
    this.layout = value.layoutFor(this, parts);
  }

  /** A value and an int, laid out as a C struct. */
  CompoundType(Primitive value) {
    this.value = value;
    this.pair = true;
    Layout fields =
        IndexedLayout.pair(
            value.layout(), Math.max(value.size(), Integer.BYTES), Primitive.INT.layout());
    this.layout = new ResizedLayout(fields, fields.bounds(), this);
  }

  /** Whether it is a value with an index, for {@code MINLOC} and {@code MAXLOC}. */
  public boolean isPair() {
    return pair;
  }

  public boolean isComplex() {
    return this == FLOAT_COMPLEX || this == DOUBLE_COMPLEX;
  }

  /** The type of a pair's value, or of a complex number's parts. */
  public Primitive value() {
    return value;
  }

  @Override
  public Layout layout() {
    return layout;
  }

  @Override
  public Primitive base() {
    return pair ? Primitive.BYTE : value;
  }
}

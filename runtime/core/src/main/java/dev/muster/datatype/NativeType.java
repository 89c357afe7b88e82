package dev.muster.datatype;

import dev.muster.datatype.layout.IndexedLayout;
import dev.muster.datatype.layout.Layout;
import dev.muster.datatype.layout.ResizedLayout;

/** The predefined datatypes of C and Fortran that Java has no type for. */
@SuppressWarnings("ImmutableEnumChecker") // a layout never changes
public enum NativeType implements Type {
  UNSIGNED_BYTE(Primitive.BYTE),
  UNSIGNED_INT(Primitive.INT),
  UNSIGNED_LONG(Primitive.LONG),
  LONG_DOUBLE(1),
  LONG_DOUBLE_COMPLEX(2),
  QUAD(1),
  QUAD_COMPLEX(2),
  FLOAT2(Primitive.FLOAT, Primitive.FLOAT),
  DOUBLE2(Primitive.DOUBLE, Primitive.DOUBLE),
  LONG_DOUBLE_INT(LONG_DOUBLE, Primitive.INT),
  /** IEEE binary16. */
  FLOAT16(Primitive.SHORT),
  /** The upper half of a {@code float}. */
  BFLOAT16(Primitive.SHORT),
  FLOAT16_COMPLEX(Primitive.SHORT, 2),
  INT128(1);

  /** Whether C's {@code long double} has the x87's 80 bits here, and not IEEE binary128. */
  public static final boolean LONG_DOUBLE_IS_X87 = "amd64".equals(System.getProperty("os.arch"));

  private final Primitive base;
  private final Layout layout;

  NativeType(Primitive bits) {
    this(bits, 1);
  }

  /** A value whose parts Java can hold only as the bits of another type. */
  NativeType(Primitive bits, int parts) {
    this.base = bits;
    this.layout = bits.layoutFor(this, parts);
  }

  /** One or two numbers of 16 bytes. */
  NativeType(int parts) {
    this.base = Primitive.BYTE;
    this.layout = Primitive.LONG.layoutFor(this, 2 * parts, 16);
  }

  /** A value and its index, laid out as a C struct. */
  NativeType(Type value, Type index) {
    this.base = Primitive.BYTE;
    Layout fields = IndexedLayout.pair(value.layout(), value.bytes(), index.layout());
    this.layout = new ResizedLayout(fields, fields.bounds(), this);
  }

  @Override
  public Layout layout() {
    return layout;
  }

  @Override
  public Primitive base() {
    return base;
  }
}

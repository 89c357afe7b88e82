package dev.muster.datatype;

import dev.muster.datatype.layout.Bounds;
import dev.muster.datatype.layout.IndexedLayout;
import dev.muster.datatype.layout.Layout;
import dev.muster.datatype.layout.ResizedLayout;

/**
 * Maps a datatype to its form in external32, the standard's portable file format. That is the type
 * which the same constructors would build from values with the sizes of the standard's table. So a
 * displacement that counts elements is scaled, and one that counts bytes is not. No value is longer
 * than it is in memory.
 */
public final class External32 {
  private static final Type LONG_DOUBLE =
      NativeType.LONG_DOUBLE_IS_X87 ? External32Type.X87 : External32Type.QUAD;

  private External32() {}

  /** The layout in the file, which is also what a {@link External32Converter} follows. */
  public static Type of(Type type) {
    return switch (type) {
      case DerivedType derived -> derived.external32();
      case Primitive.BOOLEAN -> External32Type.LOGICAL1;
      case CompoundType compound when compound.isPair() -> pair(compound.value());
      case Primitive _, CompoundType _, External32Type _ -> type;
      case NativeType nativeType -> of(nativeType);
      case AliasType alias -> of(alias);
    };
  }

  /**
   * The same as {@link #of}, for files that Muster 0.1.0 wrote. They have memory's sizes and
   * extents, except that a pair of Java's which is itself the filetype has no padding.
   */
  public static Type ofRelease010(Type type) {
    Type predefined = type instanceof DerivedType derived ? derived.standsFor() : null;
    if (predefined != null) {
      return ofRelease010(predefined);
    }
    Type inMemory = type instanceof AliasType alias ? alias.inMemory() : type;
    return inMemory instanceof CompoundType ? of(inMemory) : inMemory;
  }

  private static Type of(NativeType type) {
    return switch (type) {
      case UNSIGNED_BYTE, UNSIGNED_INT, UNSIGNED_LONG, FLOAT2, DOUBLE2 -> type;
      case FLOAT16, BFLOAT16, FLOAT16_COMPLEX -> type;
      case LONG_DOUBLE -> LONG_DOUBLE;
      case LONG_DOUBLE_COMPLEX -> TypeConstructors.contiguous(2, LONG_DOUBLE);
      case LONG_DOUBLE_INT -> pair(LONG_DOUBLE);
      case QUAD, INT128 -> External32Type.QUAD;
      case QUAD_COMPLEX -> TypeConstructors.contiguous(2, External32Type.QUAD);
    };
  }

  private static Type of(AliasType type) {
    return switch (type) {
      case LONG -> External32Type.LONG;
      case UNSIGNED_LONG -> External32Type.UNSIGNED_LONG;
      case LONG_INT -> pair(External32Type.LONG);
      case WCHAR -> External32Type.WCHAR;
      case LOGICAL2 -> External32Type.LOGICAL2;
      case LOGICAL4 -> External32Type.LOGICAL4;
      case LOGICAL8 -> External32Type.LOGICAL8;
      case LOGICAL16 -> External32Type.LOGICAL16;
    };
  }

  /** A value and an int, with no padding. */
  private static Type pair(Type value) {
    Layout fields = IndexedLayout.pair(value.layout(), value.bytes(), Primitive.INT.layout());
    Bounds tight = new Bounds(0, fields.bytes(), 0, fields.bytes(), 1, false);
    return new DerivedType(
        "pair", new ResizedLayout(fields, tight, fields.basicType()), Primitive.BYTE, 0);
  }
}

package dev.muster.datatype;

import dev.muster.datatype.layout.Layout;
import dev.muster.datatype.layout.LayoutCodec;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.List;

/**
 * Turns a datatype into bytes and back, for the target of a one-sided call. A predefined type is
 * one byte. A derived type is its base type, whether it ignores byte order, and then its layout.
 */
public final class TypeCodec {
  private static final List<Type> PREDEFINED = predefined();

  private TypeCodec() {}

  private static List<Type> predefined() {
    List<Type> types = new ArrayList<>(List.of(Primitive.values()));
    types.addAll(List.of(CompoundType.values()));
    types.addAll(List.of(NativeType.values()));
    return List.copyOf(types);
  }

  public static byte[] encode(Type type) {
    if (!(type instanceof DerivedType derived)) {
      return new byte[] {(byte) PREDEFINED.indexOf(type.basicType())};
    }
    byte[] layout = LayoutCodec.encode(type.layout(), PREDEFINED);
    return ByteBuffer.allocate(2 + layout.length)
        .put((byte) PREDEFINED.indexOf(type.base()))
        .put((byte) (derived.ignoresByteOrder() ? 1 : 0))
        .put(layout)
        .array();
  }

  /** The committed type of which {@link #encode} made these bytes. */
  public static Type decode(byte[] encoded) {
    Type base = PREDEFINED.get(encoded[0]);
    if (encoded.length == 1) {
      return base;
    }
    Layout layout = LayoutCodec.decode(ByteBuffer.wrap(encoded).position(2), PREDEFINED);
    DerivedType type = new DerivedType("derived", layout, base.base(), TypeConstructors.MAX_DEPTH);
    if (encoded[1] != 0) {
      type.ignoreByteOrder();
    }
    return type.commit();
  }
}

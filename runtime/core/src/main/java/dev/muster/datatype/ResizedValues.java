package dev.muster.datatype;

import dev.muster.datatype.layout.BasicLayout;
import java.util.IdentityHashMap;
import java.util.function.ToIntFunction;

/**
 * Maps a datatype to its form in a program's own data representation, of which only the size of
 * each predefined type is known. As in {@link External32}, a displacement that counts elements is
 * scaled, and one that counts bytes is not. Nothing is aligned, and each predefined value, even a
 * pair, is one basic element.
 */
public final class ResizedValues {
  private final ToIntFunction<Type> sizes;

  /** A type may occur in another many times, and at several depths. */
  private final IdentityHashMap<Type, Type> known = new IdentityHashMap<>();

  private ResizedValues(ToIntFunction<Type> sizes) {
    this.sizes = sizes;
  }

  /** {@code sizes} is asked about predefined types, or their stand-ins, and gives 1 or more. */
  public static Type of(Type type, ToIntFunction<Type> sizes) {
    return new ResizedValues(sizes).map(type);
  }

  private Type map(Type type) {
    Type mapped = known.get(type);
    if (mapped == null) {
      mapped =
          type instanceof DerivedType derived && derived.standsFor() == null
              ? derived.rebuild(this::map)
              : value(type);
      known.put(type, mapped);
    }
    return mapped;
  }

  private Type value(Type predefined) {
    BasicLayout layout = new BasicLayout(null, "BYTE", 1, sizes.applyAsInt(predefined), 1);
    return new DerivedType(predefined.toString(), layout, Primitive.BYTE, 0);
  }
}

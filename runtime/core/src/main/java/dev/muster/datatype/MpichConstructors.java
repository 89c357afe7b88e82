package dev.muster.datatype;

import static java.lang.Math.addExact;
import static java.lang.Math.multiplyExact;

import java.util.Arrays;
import java.util.function.IntFunction;

/**
 * The constructors of derived datatypes, with the bounds that MPICH gives them. Programs that were
 * built against it rely on these. They differ from the standard's in three ways:
 *
 * <ul>
 *   <li>Only a struct of different types is padded to its alignment.
 *   <li>Bounds that were set by resizing count like any others, and override nothing.
 *   <li>A type that has no data has the bounds 0, unless it is resized. Those of any other struct
 *       include its members that have none.
 * </ul>
 */
public final class MpichConstructors {
  private MpichConstructors() {}

  public static DerivedType contiguous(long count, Type old) {
    return strided(TypeConstructors.contiguous(count, old), 1, count, 0, old)
        .builtBy(replace -> contiguous(count, replace.apply(old)));
  }

  public static DerivedType vector(long count, long length, long stride, Type old) {
    DerivedType type = TypeConstructors.vector(count, length, stride, old);
    return strided(type, count, length, stride * old.extent(), old)
        .builtBy(replace -> vector(count, length, stride, replace.apply(old)));
  }

  public static DerivedType hvector(long count, long length, long stride, Type old) {
    return strided(TypeConstructors.hvector(count, length, stride, old), count, length, stride, old)
        .builtBy(replace -> hvector(count, length, stride, replace.apply(old)));
  }

  public static DerivedType indexed(long[] lengths, long[] offsets, Type old) {
    DerivedType type = TypeConstructors.indexed(lengths, offsets, old);
    return blocksOf(type, lengths, offsets, old.extent(), old)
        .builtBy(replace -> indexed(lengths, offsets, replace.apply(old)));
  }

  public static DerivedType hindexed(long[] lengths, long[] offsets, Type old) {
    return blocksOf(TypeConstructors.hindexed(lengths, offsets, old), lengths, offsets, 1, old)
        .builtBy(replace -> hindexed(lengths, offsets, replace.apply(old)));
  }

  public static DerivedType struct(long[] lengths, long[] offsets, Type[] types) {
    DerivedType type = TypeConstructors.struct(lengths, offsets, types);
    boolean alike = Arrays.stream(types).allMatch(each -> each.layout().equals(types[0].layout()));
    int alignment = alike ? 1 : type.layout().bounds().alignment();
    return around(type, lengths, offsets, 1, i -> types[i], alignment)
        .builtBy(
            replace ->
                struct(lengths, offsets, Arrays.stream(types).map(replace).toArray(Type[]::new)));
  }

  private static DerivedType strided(
      DerivedType type, long count, long length, long stride, Type old) {
    return blocksOf(
        type, new long[] {length, length}, new long[] {0, Math.max(0, count - 1)}, stride, old);
  }

  private static DerivedType blocksOf(
      DerivedType type, long[] lengths, long[] offsets, long unit, Type old) {
    return around(type, lengths, offsets, unit, _ -> old, 1);
  }

  /** Gives a type the least bounds that hold those of all its blocks. */
  private static DerivedType around(
      DerivedType type,
      long[] lengths,
      long[] offsets,
      long unit,
      IntFunction<Type> types,
      int alignment) {
    return TypeConstructors.checkingOverflow(
        () -> {
          long lower = 0;
          long upper = 0;
          boolean first = true;
          for (int i = 0; i < lengths.length && type.bytes() > 0; i++) {
            if (lengths[i] > 0) {
              Type old = types.apply(i);
              long start = addExact(multiplyExact(offsets[i], unit), old.lowerBound());
              long last = multiplyExact(lengths[i] - 1, old.extent());
              long least = addExact(start, Math.min(0, last));
              long most = addExact(addExact(start, old.extent()), Math.max(0, last));
              lower = first ? least : Math.min(lower, least);
              upper = first ? most : Math.max(upper, most);
              first = false;
            }
          }
          long padding = Math.floorMod(lower - upper, alignment);
          return TypeConstructors.withBounds(type, lower, addExact(upper, padding));
        });
  }
}

package dev.muster.datatype;

import dev.muster.datatype.layout.IndexedLayout;
import dev.muster.datatype.layout.Layout;
import dev.muster.datatype.layout.ResizedLayout;
import dev.muster.datatype.layout.VectorLayout;
import dev.muster.diagnosis.CallException;
import dev.muster.diagnosis.ErrorClass;
import java.util.Arrays;
import java.util.function.Supplier;
import java.util.stream.IntStream;

/**
 * The constructors of derived datatypes. All but {@link #committedStruct} leave the type
 * uncommitted. A type keeps the arrays that it was made from, so that it can be built again for a
 * file's data representation. The bounds are those of the standard; {@link MpichConstructors} has
 * MPICH's.
 */
public final class TypeConstructors {
  /** How deeply constructors may be nested. This bounds every recursion over a layout. */
  public static final int MAX_DEPTH = 256;

  private TypeConstructors() {}

  public static DerivedType contiguous(long count, Type old) {
    notNegative("count", count);
    return derive("contiguous", old, () -> consecutive(count, old))
        .builtBy(replace -> contiguous(count, replace.apply(old)));
  }

  /** {@code stride} is in extents of {@code old}. */
  public static DerivedType vector(long count, long blockLength, long stride, Type old) {
    return strided("vector", count, blockLength, stride, old.extent(), old)
        .builtBy(replace -> vector(count, blockLength, stride, replace.apply(old)));
  }

  /** {@code stride} is in bytes. */
  public static DerivedType hvector(long count, long blockLength, long stride, Type old) {
    return strided("hvector", count, blockLength, stride, 1, old)
        .builtBy(replace -> hvector(count, blockLength, stride, replace.apply(old)));
  }

  /** {@code displacements} are in extents of {@code old}. */
  public static DerivedType indexed(long[] blockLengths, long[] displacements, Type old) {
    return indexedBy("indexed", blockLengths, displacements, old.extent(), old)
        .builtBy(replace -> indexed(blockLengths, displacements, replace.apply(old)));
  }

  /** {@code displacements} are in bytes. */
  public static DerivedType hindexed(long[] blockLengths, long[] displacements, Type old) {
    return indexedBy("hindexed", blockLengths, displacements, 1, old)
        .builtBy(replace -> hindexed(blockLengths, displacements, replace.apply(old)));
  }

  /** A struct for the library's own use. Its parts must be committed, and it is committed too. */
  public static DerivedType committedStruct(long[] counts, long[] byteDisplacements, Type[] types) {
    for (Type type : types) {
      checkUsable(type);
    }
    return assemble(counts, byteDisplacements, types, 0).commit();
  }

  /** The struct of {@code MPI_Type_create_struct}, which the program must commit. */
  public static DerivedType struct(long[] blockLengths, long[] byteDisplacements, Type[] types) {
    int depth = Arrays.stream(types).mapToInt(TypeConstructors::depthAbove).max().orElse(1);
    return assemble(blockLengths, byteDisplacements, types, depth);
  }

  /** The bounds are in bytes. */
  public static DerivedType resized(Type old, long lowerBound, long extent) {
    Layout layout = old.layout();
    Layout data =
        layout instanceof ResizedLayout resized && layout.bounds().explicit()
            ? resized.part()
            : layout;
    return derive(
            "resized",
            old,
            () ->
                new ResizedLayout(
                    data, layout.bounds().resized(lowerBound, extent), layout.basicType()))
        .builtBy(replace -> resized(replace.apply(old), lowerBound, extent));
  }

  /** The same type under other bounds, which is nested no deeper. */
  static DerivedType withBounds(DerivedType type, long lower, long upper) {
    Layout layout = type.layout();
    if (lower == layout.bounds().lower() && upper == layout.bounds().upper()) {
      return type;
    }
    Layout bounded =
        checkingOverflow(
            () ->
                new ResizedLayout(
                    layout,
                    layout.bounds().resized(lower, Math.subtractExact(upper, lower)),
                    layout.basicType()));
    return new DerivedType(type.toString(), bounded, type.base(), type.depth()).inheritFrom(type);
  }

  /**
   * An object of its own for a predefined type. C has several names for most of them, such as
   * {@code MPI_INT} and {@code MPI_INT32_T}, which a program's data representation may tell apart.
   */
  public static DerivedType standIn(Type predefined, Object handle) {
    DerivedType standIn = dup(predefined);
    standIn.standFor(predefined);
    standIn.handle(handle);
    return standIn;
  }

  /** A type with the same type map that is freed separately. It is committed if {@code old} is. */
  public static DerivedType dup(Type old) {
    DerivedType copy =
        new DerivedType(old.toString(), old.layout(), old.base(), depth(old))
            .inheritFrom(old)
            .builtBy(replace -> replace.apply(old));
    return old instanceof DerivedType derived && !derived.isCommitted() ? copy : copy.commit();
  }

  /** Refuses a type that was freed, or is not committed. */
  public static void checkUsable(Type type) {
    if (type instanceof DerivedType derived) {
      derived.checkUsable();
    }
  }

  /** The packed size of the first {@code values} basic elements in a buffer of {@code type}. */
  public static long bytesOfBasicElements(Type type, long values) {
    notNegative("count", values);
    Layout layout = type.layout();
    if (layout.bytes() == 0) {
      return 0;
    }
    long rest = values % layout.basicElements();
    long least = 0;
    long most = layout.bytes();
    while (least < most) {
      long middle = (least + most) >>> 1;
      if (layout.basicElementsIn(middle) < rest) {
        least = middle + 1;
      } else {
        most = middle;
      }
    }
    long whole = values / layout.basicElements();
    if (whole > (Long.MAX_VALUE - least) / layout.bytes()) {
      throw new CallException(
          ErrorClass.COUNT, "count " + values + " of " + type + " is more than 2^63 bytes");
    }
    return whole * layout.bytes() + least;
  }

  private static Layout consecutive(long count, Type old) {
    return count == 1 ? old.layout() : new VectorLayout(count, old.extent(), old.layout());
  }

  private static DerivedType strided(
      String kind, long count, long blockLength, long stride, long scale, Type old) {
    notNegative("count", count);
    notNegative("blockLength", blockLength);
    return derive(
        kind,
        old,
        () ->
            new VectorLayout(
                count, Math.multiplyExact(stride, scale), consecutive(blockLength, old)));
  }

  private static DerivedType indexedBy(
      String kind, long[] blockLengths, long[] displacements, long scale, Type old) {
    checkBlocks(blockLengths, displacements);
    Layout[] parts = new Layout[blockLengths.length];
    Arrays.fill(parts, old.layout());
    long[] offsets = new long[parts.length];
    return derive(
        kind,
        old,
        () -> {
          Arrays.setAll(offsets, i -> Math.multiplyExact(displacements[i], scale));
          return IndexedLayout.of(blockLengths, offsets, parts);
        });
  }

  private static DerivedType assemble(
      long[] counts, long[] displacements, Type[] types, int depth) {
    checkBlocks(counts, displacements);
    atLeast("types", types.length, counts.length);
    Layout[] parts = new Layout[counts.length];
    Arrays.setAll(parts, i -> types[i].layout());
    Layout layout = checkingOverflow(() -> IndexedLayout.of(counts, displacements, parts));
    return new DerivedType("struct", layout, Primitive.BYTE, depth)
        .inheritFrom(
            IntStream.range(0, counts.length)
                .filter(i -> counts[i] > 0)
                .mapToObj(i -> types[i])
                .toArray(Type[]::new))
        .builtBy(
            replace ->
                assemble(
                    counts,
                    displacements,
                    Arrays.stream(types).map(replace).toArray(Type[]::new),
                    depth));
  }

  private static DerivedType derive(String kind, Type old, Supplier<Layout> layout) {
    int depth = depthAbove(old);
    String name = depth == 1 ? kind + " of " + old : kind + " of a derived type";
    return new DerivedType(name, checkingOverflow(layout), old.base(), depth).inheritFrom(old);
  }

  private static int depth(Type type) {
    if (!(type instanceof DerivedType derived)) {
      return 0;
    }
    derived.checkNotFreed();
    return derived.depth();
  }

  private static int depthAbove(Type old) {
    int depth = depth(old);
    if (depth >= MAX_DEPTH) {
      throw new CallException(
          ErrorClass.TYPE,
          "datatype " + old + " is nested " + MAX_DEPTH + " deep already, which is the limit");
    }
    return depth + 1;
  }

  static <T> T checkingOverflow(Supplier<T> work) {
    try {
      return work.get();
    } catch (ArithmeticException overflow) {
      throw new CallException(
          ErrorClass.ARG, "the new datatype's size or extent would be more than 2^63 bytes");
    }
  }

  private static void checkBlocks(long[] blockLengths, long[] displacements) {
    atLeast("displacements", displacements.length, blockLengths.length);
    for (int i = 0; i < blockLengths.length; i++) {
      if (blockLengths[i] < 0) {
        notNegative("blockLengths[" + i + "]", blockLengths[i]);
      }
    }
  }

  private static void atLeast(String name, int length, int blocks) {
    if (length < blocks) {
      throw new CallException(
          ErrorClass.ARG,
          name + " has " + length + " entries, but there are " + blocks + " blocks");
    }
  }

  private static void notNegative(String name, long value) {
    if (value < 0) {
      throw new CallException(ErrorClass.COUNT, name + " " + value + " is negative");
    }
  }
}

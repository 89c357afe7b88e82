package dev.muster.abi.datatype;

import static dev.muster.abi.constant.Constants.MPI_COMBINER_CONTIGUOUS;
import static dev.muster.abi.constant.Constants.MPI_COMBINER_DARRAY;
import static dev.muster.abi.constant.Constants.MPI_COMBINER_DUP;
import static dev.muster.abi.constant.Constants.MPI_COMBINER_HINDEXED;
import static dev.muster.abi.constant.Constants.MPI_COMBINER_HINDEXED_BLOCK;
import static dev.muster.abi.constant.Constants.MPI_COMBINER_HVECTOR;
import static dev.muster.abi.constant.Constants.MPI_COMBINER_INDEXED;
import static dev.muster.abi.constant.Constants.MPI_COMBINER_INDEXED_BLOCK;
import static dev.muster.abi.constant.Constants.MPI_COMBINER_RESIZED;
import static dev.muster.abi.constant.Constants.MPI_COMBINER_STRUCT;
import static dev.muster.abi.constant.Constants.MPI_COMBINER_SUBARRAY;
import static dev.muster.abi.constant.Constants.MPI_COMBINER_VECTOR;
import static dev.muster.abi.constant.Constants.MPI_DISTRIBUTE_BLOCK;
import static dev.muster.abi.constant.Constants.MPI_DISTRIBUTE_CYCLIC;
import static dev.muster.abi.constant.Constants.MPI_DISTRIBUTE_DFLT_DARG;
import static dev.muster.abi.constant.Constants.MPI_DISTRIBUTE_NONE;
import static dev.muster.abi.constant.Constants.MPI_LB;
import static dev.muster.abi.constant.Constants.MPI_ORDER_C;
import static dev.muster.abi.constant.Constants.MPI_ORDER_FORTRAN;
import static dev.muster.abi.constant.Constants.MPI_UB;

import dev.muster.abi.argument.IntegerPointer;
import dev.muster.abi.datatype.Datatype.Contents;
import dev.muster.datatype.ArrayTypes;
import dev.muster.datatype.ArrayTypes.Dimension;
import dev.muster.datatype.DerivedType;
import dev.muster.datatype.Type;
import dev.muster.datatype.TypeConstructors;
import dev.muster.diagnosis.CallException;
import dev.muster.diagnosis.ErrorClass;
import dev.muster.topology.CartesianTopology;
import java.util.Arrays;
import java.util.List;
import java.util.OptionalLong;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import java.util.stream.LongStream;

/**
 * The constructors of datatypes. Each records its arguments in the order of MPI_Type_get_contents.
 */
public final class TypeConstructorCalls {
  private static final long[] NONE = {};

  private TypeConstructorCalls() {}

  public static Datatype typeContiguous(long count, Datatype old) {
    return derived(
        unpadded(TypeConstructors.contiguous(count, old.core), old, longs(count), longs(0), 0),
        MPI_COMBINER_CONTIGUOUS,
        longs(count),
        NONE,
        old);
  }

  public static Datatype typeVector(long count, long length, long stride, Datatype old) {
    return derived(
        unpadded(
            TypeConstructors.vector(count, length, stride, old.core),
            old,
            longs(length, length),
            longs(0, (count - 1) * stride),
            old.core.extent()),
        MPI_COMBINER_VECTOR,
        longs(count, length, stride),
        NONE,
        old);
  }

  public static Datatype typeCreateHvector(long count, long length, long stride, Datatype old) {
    return derived(
        unpadded(
            TypeConstructors.hvector(count, length, stride, old.core),
            old,
            longs(length, length),
            longs(0, (count - 1) * stride),
            1),
        MPI_COMBINER_HVECTOR,
        longs(count, length),
        longs(stride),
        old);
  }

  public static Datatype typeIndexed(
      long count, IntegerPointer blockLengths, IntegerPointer displacements, Datatype old) {
    long[] lengths = blockLengths.longs(count);
    long[] offsets = displacements.longs(count);
    return derived(
        indexed(lengths, offsets, old),
        MPI_COMBINER_INDEXED,
        join(longs(count), lengths, offsets),
        NONE,
        old);
  }

  public static Datatype typeCreateHindexed(
      long count, IntegerPointer blockLengths, IntegerPointer displacements, Datatype old) {
    long[] lengths = blockLengths.longs(count);
    long[] offsets = displacements.longs(count);
    return derived(
        byteIndexed(lengths, offsets, old),
        MPI_COMBINER_HINDEXED,
        join(longs(count), lengths),
        offsets,
        old);
  }

  public static Datatype typeCreateIndexedBlock(
      long count, long length, IntegerPointer displacements, Datatype old) {
    long[] offsets = displacements.longs(count);
    return derived(
        indexed(repeated(length, count), offsets, old),
        MPI_COMBINER_INDEXED_BLOCK,
        join(longs(count, length), offsets),
        NONE,
        old);
  }

  public static Datatype typeCreateHindexedBlock(
      long count, long length, IntegerPointer displacements, Datatype old) {
    long[] offsets = displacements.longs(count);
    return derived(
        byteIndexed(repeated(length, count), offsets, old),
        MPI_COMBINER_HINDEXED_BLOCK,
        longs(count, length),
        offsets,
        old);
  }

  public static Datatype typeCreateStruct(
      long count,
      IntegerPointer blockLengths,
      IntegerPointer displacements,
      IntegerPointer handles) {
    long[] lengths = blockLengths.longs(count);
    long[] offsets = displacements.longs(count);
    List<Datatype> types = Datatype.all(handles, count);
    Type struct =
        TypeConstructors.struct(
            lengths.clone(),
            offsets.clone(),
            types.stream().map(type -> type.core).toArray(Type[]::new));
    OptionalLong lower = markerOffsets(MPI_LB, types, offsets).min();
    OptionalLong upper = markerOffsets(MPI_UB, types, offsets).max();
    if (lower.isPresent() || upper.isPresent()) {
      long start = lower.orElse(struct.lowerBound());
      struct =
          TypeConstructors.resized(
              struct, start, upper.orElse(struct.lowerBound() + struct.extent()) - start);
    }
    return new Datatype(
        struct, new Contents(MPI_COMBINER_STRUCT, join(longs(count), lengths), offsets, types));
  }

  private static LongStream markerOffsets(int marker, List<Datatype> types, long[] offsets) {
    return IntStream.range(0, offsets.length)
        .filter(i -> types.get(i).handle() == marker)
        .mapToLong(i -> offsets[i]);
  }

  public static Datatype typeCreateSubarray(
      int dimensions,
      IntegerPointer sizes,
      IntegerPointer subsizes,
      IntegerPointer starts,
      int order,
      Datatype old) {
    Type arrayType =
        arrayType(
            dimensions,
            order,
            old,
            i -> Dimension.subarray(sizes.get(i), starts.get(i), subsizes.get(i)));
    long[] integers =
        join(
            longs(dimensions),
            sizes.longs(dimensions),
            subsizes.longs(dimensions),
            starts.longs(dimensions),
            longs(order));
    return derived(arrayType, MPI_COMBINER_SUBARRAY, integers, NONE, old);
  }

  public static Datatype typeCreateDarray(
      int size,
      int rank,
      int dimensions,
      IntegerPointer sizes,
      IntegerPointer distributions,
      IntegerPointer blocks,
      IntegerPointer processes,
      int order,
      Datatype old) {
    int[] shape = processes.ints(dimensions);
    boolean[] periods = new boolean[dimensions];
    if (CartesianTopology.size(shape, periods, size) != size) {
      throw new CallException(
          ErrorClass.ARG, "the product of array_of_psizes is not the size " + size);
    }
    int[] coordinates = CartesianTopology.of(shape, periods, rank).coordinates(rank);
    Type arrayType =
        arrayType(
            dimensions,
            order,
            old,
            i ->
                Dimension.cyclic(
                    sizes.get(i),
                    blockSize(distributions.getInt(i), blocks.get(i), sizes.get(i), shape[i]),
                    shape[i],
                    coordinates[i]));
    long[] integers =
        join(
            longs(size, rank, dimensions),
            sizes.longs(dimensions),
            distributions.longs(dimensions),
            blocks.longs(dimensions),
            processes.longs(dimensions),
            longs(order));
    return derived(arrayType, MPI_COMBINER_DARRAY, integers, NONE, old);
  }

  private static long blockSize(int distribution, long given, long size, int processes) {
    boolean isDefault = given == MPI_DISTRIBUTE_DFLT_DARG;
    if (distribution == MPI_DISTRIBUTE_CYCLIC) {
      return isDefault ? 1 : given;
    }
    if (distribution == MPI_DISTRIBUTE_BLOCK && (isDefault || given * processes >= size)) {
      return isDefault ? Math.ceilDiv(size, processes) : given;
    }
    if (distribution == MPI_DISTRIBUTE_NONE && processes == 1) {
      return size;
    }
    throw new CallException(
        ErrorClass.ARG,
        "distribution %d with darg %d does not spread %d elements over %d processes"
            .formatted(distribution, given, size, processes));
  }

  private static Type arrayType(
      int dimensions, int order, Datatype old, IntFunction<Dimension> axis) {
    if (dimensions < 1 || (order != MPI_ORDER_C && order != MPI_ORDER_FORTRAN)) {
      throw new CallException(
          ErrorClass.ARG,
          dimensions < 1
              ? "ndims is less than 1"
              : "order is not MPI_ORDER_C or MPI_ORDER_FORTRAN");
    }
    List<Dimension> axes = IntStream.range(0, dimensions).mapToObj(axis).toList();
    return ArrayTypes.create(order == MPI_ORDER_C ? axes.reversed() : axes, old.core);
  }

  public static Datatype typeCreateResized(Datatype old, long lowerBound, long extent) {
    return derived(
        TypeConstructors.resized(old.core, lowerBound, extent),
        MPI_COMBINER_RESIZED,
        NONE,
        longs(lowerBound, extent),
        old);
  }

  public static Datatype typeDup(Datatype old) {
    Datatype copy = derived(TypeConstructors.dup(old.core), MPI_COMBINER_DUP, NONE, NONE, old);
    old.copyAttributesTo(copy);
    return copy;
  }

  private static Type indexed(long[] lengths, long[] offsets, Datatype old) {
    return unpadded(
        TypeConstructors.indexed(lengths.clone(), offsets, old.core),
        old,
        lengths,
        offsets,
        old.core.extent());
  }

  private static Type byteIndexed(long[] lengths, long[] offsets, Datatype old) {
    return unpadded(
        TypeConstructors.hindexed(lengths.clone(), offsets, old.core), old, lengths, offsets, 1);
  }

  /**
   * Removes the padding at a type's end. The standard pads every type to its alignment, but MPICH
   * pads only structs, and programs that were built against it rely on that.
   */
  private static Type unpadded(
      DerivedType type, Datatype old, long[] lengths, long[] offsets, long unit) {
    OptionalLong end =
        IntStream.range(0, lengths.length)
            .filter(i -> lengths[i] > 0)
            .mapToLong(i -> offsets[i] * unit + lengths[i] * old.core.extent())
            .max();
    return TypeConstructors.unpadded(type, old.core.lowerBound() + end.orElse(0));
  }

  private static Datatype derived(
      Type core, int combiner, long[] integers, long[] addresses, Datatype old) {
    return new Datatype(core, new Contents(combiner, integers, addresses, List.of(old)));
  }

  private static long[] longs(long... values) {
    return values;
  }

  private static long[] repeated(long value, long count) {
    return LongStream.generate(() -> value).limit(count).toArray();
  }

  private static long[] join(long[]... arrays) {
    return Arrays.stream(arrays).flatMapToLong(Arrays::stream).toArray();
  }
}

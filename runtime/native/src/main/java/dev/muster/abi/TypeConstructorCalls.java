package dev.muster.abi;

import static dev.muster.abi.Abi.MPI_COMBINER_CONTIGUOUS;
import static dev.muster.abi.Abi.MPI_COMBINER_DARRAY;
import static dev.muster.abi.Abi.MPI_COMBINER_DUP;
import static dev.muster.abi.Abi.MPI_COMBINER_HINDEXED;
import static dev.muster.abi.Abi.MPI_COMBINER_HINDEXED_BLOCK;
import static dev.muster.abi.Abi.MPI_COMBINER_HVECTOR;
import static dev.muster.abi.Abi.MPI_COMBINER_INDEXED;
import static dev.muster.abi.Abi.MPI_COMBINER_INDEXED_BLOCK;
import static dev.muster.abi.Abi.MPI_COMBINER_RESIZED;
import static dev.muster.abi.Abi.MPI_COMBINER_STRUCT;
import static dev.muster.abi.Abi.MPI_COMBINER_SUBARRAY;
import static dev.muster.abi.Abi.MPI_COMBINER_VECTOR;
import static dev.muster.abi.Abi.MPI_DISTRIBUTE_BLOCK;
import static dev.muster.abi.Abi.MPI_DISTRIBUTE_CYCLIC;
import static dev.muster.abi.Abi.MPI_DISTRIBUTE_DFLT_DARG;
import static dev.muster.abi.Abi.MPI_DISTRIBUTE_NONE;
import static dev.muster.abi.Abi.MPI_LB;
import static dev.muster.abi.Abi.MPI_ORDER_C;
import static dev.muster.abi.Abi.MPI_ORDER_FORTRAN;
import static dev.muster.abi.Abi.MPI_UB;

import dev.muster.abi.Datatype.Recipe;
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

/** The constructors of datatypes. Each keeps its arguments, in the standard's order. */
final class TypeConstructorCalls {
  private static final long[] NONE = {};

  private TypeConstructorCalls() {}

  static Datatype typeContiguous(long count, Datatype old) {
    return made(
        tight(TypeConstructors.contiguous(count, old.core), old, row(count), row(0), 0),
        MPI_COMBINER_CONTIGUOUS,
        row(count),
        NONE,
        old);
  }

  static Datatype typeVector(long count, long length, long stride, Datatype old) {
    return made(
        tight(
            TypeConstructors.vector(count, length, stride, old.core),
            old,
            row(length, length),
            row(0, (count - 1) * stride),
            old.core.extent()),
        MPI_COMBINER_VECTOR,
        row(count, length, stride),
        NONE,
        old);
  }

  static Datatype typeCreateHvector(long count, long length, long stride, Datatype old) {
    return made(
        tight(
            TypeConstructors.hvector(count, length, stride, old.core),
            old,
            row(length, length),
            row(0, (count - 1) * stride),
            1),
        MPI_COMBINER_HVECTOR,
        row(count, length),
        row(stride),
        old);
  }

  static Datatype typeIndexed(
      long count, Numbers blockLengths, Numbers displacements, Datatype old) {
    long[] lengths = blockLengths.longs(count);
    long[] offsets = displacements.longs(count);
    return made(
        indexed(lengths, offsets, old),
        MPI_COMBINER_INDEXED,
        join(row(count), lengths, offsets),
        NONE,
        old);
  }

  static Datatype typeCreateHindexed(
      long count, Numbers blockLengths, Numbers displacements, Datatype old) {
    long[] lengths = blockLengths.longs(count);
    long[] offsets = displacements.longs(count);
    return made(
        byteIndexed(lengths, offsets, old),
        MPI_COMBINER_HINDEXED,
        join(row(count), lengths),
        offsets,
        old);
  }

  static Datatype typeCreateIndexedBlock(
      long count, long length, Numbers displacements, Datatype old) {
    long[] offsets = displacements.longs(count);
    return made(
        indexed(repeated(length, count), offsets, old),
        MPI_COMBINER_INDEXED_BLOCK,
        join(row(count, length), offsets),
        NONE,
        old);
  }

  static Datatype typeCreateHindexedBlock(
      long count, long length, Numbers displacements, Datatype old) {
    long[] offsets = displacements.longs(count);
    return made(
        byteIndexed(repeated(length, count), offsets, old),
        MPI_COMBINER_HINDEXED_BLOCK,
        row(count, length),
        offsets,
        old);
  }

  static Datatype typeCreateStruct(
      long count, Numbers blockLengths, Numbers displacements, Numbers handles) {
    long[] lengths = blockLengths.longs(count);
    long[] offsets = displacements.longs(count);
    List<Datatype> types = Datatype.all(handles, count);
    Type struct =
        TypeConstructors.struct(
            lengths.clone(),
            offsets.clone(),
            types.stream().map(type -> type.core).toArray(Type[]::new));
    OptionalLong lower = marks(MPI_LB, types, offsets).min();
    OptionalLong upper = marks(MPI_UB, types, offsets).max();
    if (lower.isPresent() || upper.isPresent()) {
      long start = lower.orElse(struct.lowerBound());
      struct =
          TypeConstructors.resized(
              struct, start, upper.orElse(struct.lowerBound() + struct.extent()) - start);
    }
    return new Datatype(
        struct, new Recipe(MPI_COMBINER_STRUCT, join(row(count), lengths), offsets, types));
  }

  private static LongStream marks(int marker, List<Datatype> types, long[] offsets) {
    return IntStream.range(0, offsets.length)
        .filter(i -> types.get(i).handle == marker)
        .mapToLong(i -> offsets[i]);
  }

  static Datatype typeCreateSubarray(
      int dimensions, Numbers sizes, Numbers subsizes, Numbers starts, int order, Datatype old) {
    Type part =
        part(
            dimensions,
            order,
            old,
            i -> Dimension.subarray(sizes.get(i), starts.get(i), subsizes.get(i)));
    long[] integers =
        join(
            row(dimensions),
            sizes.longs(dimensions),
            subsizes.longs(dimensions),
            starts.longs(dimensions),
            row(order));
    return made(part, MPI_COMBINER_SUBARRAY, integers, NONE, old);
  }

  static Datatype typeCreateDarray(
      int size,
      int rank,
      int dimensions,
      Numbers sizes,
      Numbers distributions,
      Numbers blocks,
      Numbers processes,
      int order,
      Datatype old) {
    int[] shape = processes.ints(dimensions);
    boolean[] periods = new boolean[dimensions];
    if (CartesianTopology.size(shape, periods, size) != size) {
      throw new CallException(
          ErrorClass.ARG, "the product of array_of_psizes is not the size " + size);
    }
    int[] place = CartesianTopology.of(shape, periods, rank).coordinates(rank);
    Type part =
        part(
            dimensions,
            order,
            old,
            i ->
                Dimension.cyclic(
                    sizes.get(i),
                    block(distributions.getInt(i), blocks.get(i), sizes.get(i), shape[i]),
                    shape[i],
                    place[i]));
    long[] integers =
        join(
            row(size, rank, dimensions),
            sizes.longs(dimensions),
            distributions.longs(dimensions),
            blocks.longs(dimensions),
            processes.longs(dimensions),
            row(order));
    return made(part, MPI_COMBINER_DARRAY, integers, NONE, old);
  }

  private static long block(int distribution, long given, long size, int processes) {
    boolean usual = given == MPI_DISTRIBUTE_DFLT_DARG;
    if (distribution == MPI_DISTRIBUTE_CYCLIC) {
      return usual ? 1 : given;
    }
    if (distribution == MPI_DISTRIBUTE_BLOCK && (usual || given * processes >= size)) {
      return usual ? Math.ceilDiv(size, processes) : given;
    }
    if (distribution == MPI_DISTRIBUTE_NONE && processes == 1) {
      return size;
    }
    throw new CallException(
        ErrorClass.ARG,
        "distribution %d with darg %d does not spread %d elements over %d processes"
            .formatted(distribution, given, size, processes));
  }

  private static Type part(int dimensions, int order, Datatype old, IntFunction<Dimension> axis) {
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

  static Datatype typeCreateResized(Datatype old, long lowerBound, long extent) {
    return made(
        TypeConstructors.resized(old.core, lowerBound, extent),
        MPI_COMBINER_RESIZED,
        NONE,
        row(lowerBound, extent),
        old);
  }

  static Datatype typeDup(Datatype old) {
    Datatype copy = made(TypeConstructors.dup(old.core), MPI_COMBINER_DUP, NONE, NONE, old);
    old.attributes.copyTo(copy);
    return copy;
  }

  private static Type indexed(long[] lengths, long[] offsets, Datatype old) {
    return tight(
        TypeConstructors.indexed(lengths.clone(), offsets, old.core),
        old,
        lengths,
        offsets,
        old.core.extent());
  }

  private static Type byteIndexed(long[] lengths, long[] offsets, Datatype old) {
    return tight(
        TypeConstructors.hindexed(lengths.clone(), offsets, old.core), old, lengths, offsets, 1);
  }

  /**
   * The standard pads every type to its alignment. MPICH pads only structs, and binaries rely on
   * it.
   */
  private static Type tight(
      DerivedType type, Datatype old, long[] lengths, long[] offsets, long unit) {
    OptionalLong end =
        IntStream.range(0, lengths.length)
            .filter(i -> lengths[i] > 0)
            .mapToLong(i -> offsets[i] * unit + lengths[i] * old.core.extent())
            .max();
    return TypeConstructors.unpadded(type, old.core.lowerBound() + end.orElse(0));
  }

  private static Datatype made(
      Type core, int combiner, long[] integers, long[] addresses, Datatype old) {
    return new Datatype(core, new Recipe(combiner, integers, addresses, List.of(old)));
  }

  private static long[] row(long... values) {
    return values;
  }

  private static long[] repeated(long value, long count) {
    return LongStream.generate(() -> value).limit(count).toArray();
  }

  private static long[] join(long[]... rows) {
    return Arrays.stream(rows).flatMapToLong(Arrays::stream).toArray();
  }
}

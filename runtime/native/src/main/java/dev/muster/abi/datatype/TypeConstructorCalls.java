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
import static dev.muster.abi.constant.Constants.MPI_DISTRIBUTE_NONE;
import static dev.muster.abi.constant.Constants.MPI_LB;
import static dev.muster.abi.constant.Constants.MPI_ORDER_C;
import static dev.muster.abi.constant.Constants.MPI_ORDER_FORTRAN;
import static dev.muster.abi.constant.Constants.MPI_UB;

import dev.muster.abi.argument.IntegerPointer;
import dev.muster.abi.constant.Translation;
import dev.muster.datatype.ArrayTypes;
import dev.muster.datatype.ArrayTypes.Distribution;
import dev.muster.datatype.MpichConstructors;
import dev.muster.datatype.Type;
import dev.muster.datatype.TypeConstructors;
import dev.muster.diagnosis.CallException;
import dev.muster.diagnosis.ErrorClass;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.LongStream;

/**
 * The constructors of datatypes. Each records its arguments in the order of MPI_Type_get_contents.
 */
public final class TypeConstructorCalls {
  private TypeConstructorCalls() {}

  public static Datatype typeContiguous(boolean large, long count, Datatype old) {
    return derived(
        MpichConstructors.contiguous(count, old.identified()),
        new Contents(MPI_COMBINER_CONTIGUOUS, large).counts(count),
        old);
  }

  public static Datatype typeVector(
      boolean large, long count, long length, long stride, Datatype old) {
    return derived(
        MpichConstructors.vector(count, length, stride, old.identified()),
        new Contents(MPI_COMBINER_VECTOR, large).counts(count, length, stride),
        old);
  }

  public static Datatype typeCreateHvector(
      boolean large, long count, long length, long stride, Datatype old) {
    return derived(
        MpichConstructors.hvector(count, length, stride, old.identified()),
        new Contents(MPI_COMBINER_HVECTOR, large).counts(count, length).addresses(stride),
        old);
  }

  public static Datatype typeIndexed(
      boolean large,
      long count,
      IntegerPointer blockLengths,
      IntegerPointer displacements,
      Datatype old) {
    long[] lengths = blockLengths.longs(count);
    long[] offsets = displacements.longs(count);
    return derived(
        MpichConstructors.indexed(lengths, offsets, old.identified()),
        new Contents(MPI_COMBINER_INDEXED, large).counts(count).counts(lengths).counts(offsets),
        old);
  }

  public static Datatype typeCreateHindexed(
      boolean large,
      long count,
      IntegerPointer blockLengths,
      IntegerPointer displacements,
      Datatype old) {
    long[] lengths = blockLengths.longs(count);
    long[] offsets = displacements.longs(count);
    return derived(
        MpichConstructors.hindexed(lengths, offsets, old.identified()),
        new Contents(MPI_COMBINER_HINDEXED, large).counts(count).counts(lengths).addresses(offsets),
        old);
  }

  public static Datatype typeCreateIndexedBlock(
      boolean large, long count, long length, IntegerPointer displacements, Datatype old) {
    long[] offsets = displacements.longs(count);
    return derived(
        MpichConstructors.indexed(repeated(length, count), offsets, old.identified()),
        new Contents(MPI_COMBINER_INDEXED_BLOCK, large).counts(count, length).counts(offsets),
        old);
  }

  public static Datatype typeCreateHindexedBlock(
      boolean large, long count, long length, IntegerPointer displacements, Datatype old) {
    long[] offsets = displacements.longs(count);
    return derived(
        MpichConstructors.hindexed(repeated(length, count), offsets, old.identified()),
        new Contents(MPI_COMBINER_HINDEXED_BLOCK, large).counts(count, length).addresses(offsets),
        old);
  }

  public static Datatype typeCreateStruct(
      boolean large,
      long count,
      IntegerPointer blockLengths,
      IntegerPointer displacements,
      IntegerPointer handles) {
    long[] lengths = blockLengths.longs(count);
    long[] offsets = displacements.longs(count);
    List<Datatype> types = Datatype.all(handles, count);
    int[] members =
        IntStream.range(0, types.size())
            .filter(i -> types.get(i).handle() != MPI_LB && types.get(i).handle() != MPI_UB)
            .toArray();
    Type struct =
        MpichConstructors.struct(
            IntStream.of(members).mapToLong(i -> lengths[i]).toArray(),
            IntStream.of(members).mapToLong(i -> offsets[i]).toArray(),
            IntStream.of(members).mapToObj(i -> types.get(i).identified()).toArray(Type[]::new));
    if (members.length < count) {
      long lower = markerOffsets(MPI_LB, types, offsets).min().orElse(struct.lowerBound());
      long upper =
          markerOffsets(MPI_UB, types, offsets).max().orElse(struct.lowerBound() + struct.extent());
      struct = TypeConstructors.resized(struct, lower, upper - lower);
    }
    return new Datatype(
        struct,
        new Contents(MPI_COMBINER_STRUCT, large).counts(count).counts(lengths).addresses(offsets),
        types);
  }

  private static LongStream markerOffsets(int marker, List<Datatype> types, long[] offsets) {
    return IntStream.range(0, offsets.length)
        .filter(i -> types.get(i).handle() == marker)
        .mapToLong(i -> offsets[i]);
  }

  public static Datatype typeCreateSubarray(
      boolean large,
      int dimensions,
      IntegerPointer sizes,
      IntegerPointer subsizes,
      IntegerPointer starts,
      int order,
      Datatype old) {
    Type arrayType =
        ArrayTypes.subarray(
            sizes.longs(dimensions),
            subsizes.longs(dimensions),
            starts.longs(dimensions),
            isRowMajor(order),
            old.identified());
    Contents contents =
        new Contents(MPI_COMBINER_SUBARRAY, large)
            .integers(dimensions)
            .counts(sizes.longs(dimensions))
            .counts(subsizes.longs(dimensions))
            .counts(starts.longs(dimensions))
            .integers(asGiven(Translation.ORDER, order));
    return derived(arrayType, contents, old);
  }

  public static Datatype typeCreateDarray(
      boolean large,
      int size,
      int rank,
      int dimensions,
      IntegerPointer sizes,
      IntegerPointer distributions,
      IntegerPointer blocks,
      IntegerPointer processes,
      int order,
      Datatype old) {
    Type arrayType =
        ArrayTypes.darray(
            size,
            rank,
            sizes.longs(dimensions),
            IntStream.of(distributions.ints(dimensions))
                .mapToObj(TypeConstructorCalls::distribution)
                .toArray(Distribution[]::new),
            blocks.longs(dimensions), // The core's default is MPI_DISTRIBUTE_DFLT_DARG.
            processes.ints(dimensions),
            isRowMajor(order),
            old.identified());
    Contents contents =
        new Contents(MPI_COMBINER_DARRAY, large)
            .integers(size, rank, dimensions)
            .counts(sizes.longs(dimensions))
            .integers(asGiven(Translation.DISTRIBUTION, distributions.ints(dimensions)))
            .integers(asGiven(Translation.DARG, blocks.ints(dimensions)))
            .integers(processes.longs(dimensions))
            .integers(asGiven(Translation.ORDER, order));
    return derived(arrayType, contents, old);
  }

  /** Returns constants with the values that they have in the program's ABI. */
  private static long[] asGiven(Translation translation, int... values) {
    return IntStream.of(values).mapToLong(translation::toProgram).toArray();
  }

  private static Distribution distribution(int distribution) {
    return switch (distribution) {
      case MPI_DISTRIBUTE_BLOCK -> Distribution.BLOCK;
      case MPI_DISTRIBUTE_CYCLIC -> Distribution.CYCLIC;
      case MPI_DISTRIBUTE_NONE -> Distribution.NONE;
      default ->
          throw new CallException(
              ErrorClass.ARG, "an entry of array_of_distribs is no MPI_DISTRIBUTE_ constant");
    };
  }

  private static boolean isRowMajor(int order) {
    if (order != MPI_ORDER_C && order != MPI_ORDER_FORTRAN) {
      throw new CallException(ErrorClass.ARG, "order is not MPI_ORDER_C or MPI_ORDER_FORTRAN");
    }
    return order == MPI_ORDER_C;
  }

  public static Datatype typeCreateResized(
      boolean large, Datatype old, long lowerBound, long extent) {
    return derived(
        TypeConstructors.resized(old.identified(), lowerBound, extent),
        new Contents(MPI_COMBINER_RESIZED, large).addresses(lowerBound, extent),
        old);
  }

  public static Datatype typeDup(Datatype old) {
    Datatype copy = copyOf(old);
    old.copyAttributesTo(copy);
    return copy;
  }

  /** Returns a duplicate that has no attributes. */
  public static Datatype copyOf(Datatype old) {
    return derived(
        TypeConstructors.dup(old.identified()), new Contents(MPI_COMBINER_DUP, false), old);
  }

  private static Datatype derived(Type core, Contents contents, Datatype old) {
    return new Datatype(core, contents, List.of(old));
  }

  private static long[] repeated(long value, long count) {
    return LongStream.generate(() -> value).limit(count).toArray();
  }
}

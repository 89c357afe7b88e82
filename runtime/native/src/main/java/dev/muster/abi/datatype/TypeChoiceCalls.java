package dev.muster.abi.datatype;

import static dev.muster.abi.constant.Constants.*;

import dev.muster.abi.constant.ProgramAbi;
import dev.muster.datatype.NativeType;
import dev.muster.diagnosis.CallException;
import dev.muster.diagnosis.ErrorClass;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import org.jspecify.annotations.Nullable;

/**
 * The calls that choose a predefined datatype: by its size, its Fortran kind, or its two fields.
 */
public final class TypeChoiceCalls {
  public static final int REAL = MPI_TYPECLASS_REAL;
  public static final int COMPLEX = MPI_TYPECLASS_COMPLEX;

  /** Only the standard ABI has it. */
  private static final int MPIX_TYPECLASS_LOGICAL = 191;

  /** The standard requires that the same arguments give the same handle, which is never freed. */
  private static final Map<List<Long>, Datatype> OF_FORTRAN_KINDS = new ConcurrentHashMap<>();

  private TypeChoiceCalls() {}

  public static Datatype typeMatchSize(int typeClass, int size) {
    return ofClass(typeClass)
        .mapToObj(Datatype.HANDLES::get)
        .filter(type -> type.core.bytes() == size)
        .findFirst()
        .orElseThrow(
            () ->
                new CallException(
                    ErrorClass.ARG, "the typeclass has no type of " + size + " bytes"));
  }

  private static IntStream ofClass(int typeClass) {
    if (ProgramAbi.IS_STANDARD && typeClass == MPIX_TYPECLASS_LOGICAL) {
      return IntStream.of(MPI_LOGICAL1, MPI_LOGICAL2, MPI_LOGICAL4, MPI_LOGICAL8, MPI_LOGICAL16);
    }
    return switch (typeClass) {
      case MPI_TYPECLASS_INTEGER ->
          IntStream.of(MPI_INTEGER1, MPI_INTEGER2, MPI_INTEGER4, MPI_INTEGER8, MPI_INTEGER16);
      case REAL -> IntStream.of(MPI_REAL2, MPI_REAL4, MPI_REAL8, MPI_REAL16);
      case COMPLEX -> IntStream.of(MPI_COMPLEX4, MPI_COMPLEX8, MPI_COMPLEX16, MPI_COMPLEX32);
      default ->
          throw new CallException(
              ErrorClass.ARG,
              "typeclass is not MPI_TYPECLASS_INTEGER, MPI_TYPECLASS_REAL or MPI_TYPECLASS_COMPLEX");
    };
  }

  public static Datatype typeCreateF90Integer(int range) {
    if (range > 38) {
      throw new CallException(
          ErrorClass.OTHER, "no integer has the range " + range + "; the greatest is 38");
    }
    int size = range <= 2 ? 1 : range <= 4 ? 2 : range <= 9 ? 4 : range <= 18 ? 8 : 16;
    return ofKind(MPI_COMBINER_F90_INTEGER, typeMatchSize(MPI_TYPECLASS_INTEGER, size), range);
  }

  public static Datatype f90Float(int typeClass, int precision, int range) {
    if (precision > 33 || range > 4931) {
      throw new CallException(
          ErrorClass.OTHER,
          "no real has the precision %d and the range %d; the greatest are 33 and 4931"
              .formatted(precision, range));
    }
    int size = precision <= 6 && range <= 37 ? 4 : precision <= 15 && range <= 307 ? 8 : 16;
    Datatype sized = typeMatchSize(typeClass, typeClass == REAL ? size : 2 * size);
    // For up to 18 digits a compiler picks long double, which on x86-64 is not REAL*16.
    if (size == 16 && precision <= 18 && NativeType.LONG_DOUBLE_IS_X87) {
      sized = Datatype.HANDLES.get(typeClass == REAL ? MPI_LONG_DOUBLE : MPI_C_LONG_DOUBLE_COMPLEX);
    }
    return ofKind(
        typeClass == REAL ? MPI_COMBINER_F90_REAL : MPI_COMBINER_F90_COMPLEX,
        sized,
        precision,
        range);
  }

  private static Datatype ofKind(int combiner, Datatype sized, long... arguments) {
    return OF_FORTRAN_KINDS.computeIfAbsent(
        LongStream.concat(LongStream.of(combiner), LongStream.of(arguments)).boxed().toList(),
        _ ->
            new Datatype(sized.core, new Contents(combiner, false).integers(arguments), List.of()));
  }

  /** Returns null if no predefined pair has these fields. As in MPICH, only named pairs exist. */
  public static @Nullable Datatype typeGetValueIndex(Datatype value, Datatype index) {
    if (value.handle() == MPI_INTEGER && index.handle() == MPI_INTEGER) {
      return Datatype.HANDLES.get(MPI_2INTEGER);
    }
    int pair =
        switch (value.handle()) {
          case MPI_SHORT -> MPI_SHORT_INT;
          case MPI_INT -> MPI_2INT;
          case MPI_LONG -> MPI_LONG_INT;
          case MPI_FLOAT -> MPI_FLOAT_INT;
          case MPI_DOUBLE -> MPI_DOUBLE_INT;
          case MPI_LONG_DOUBLE -> MPI_LONG_DOUBLE_INT;
          default -> MPI_DATATYPE_NULL;
        };
    return index.handle() == MPI_INT ? Datatype.HANDLES.find(pair) : null;
  }
}

package dev.muster.abi.datatype;

import static dev.muster.abi.constant.Constants.MPI_COMBINER_F90_COMPLEX;
import static dev.muster.abi.constant.Constants.MPI_COMBINER_F90_INTEGER;
import static dev.muster.abi.constant.Constants.MPI_COMBINER_F90_REAL;
import static dev.muster.abi.constant.Constants.MPI_COMBINER_NAMED;
import static dev.muster.abi.constant.Constants.MPI_COMPLEX16;
import static dev.muster.abi.constant.Constants.MPI_COMPLEX32;
import static dev.muster.abi.constant.Constants.MPI_COMPLEX8;
import static dev.muster.abi.constant.Constants.MPI_C_LONG_DOUBLE_COMPLEX;
import static dev.muster.abi.constant.Constants.MPI_INTEGER1;
import static dev.muster.abi.constant.Constants.MPI_INTEGER2;
import static dev.muster.abi.constant.Constants.MPI_INTEGER4;
import static dev.muster.abi.constant.Constants.MPI_INTEGER8;
import static dev.muster.abi.constant.Constants.MPI_LONG_DOUBLE;
import static dev.muster.abi.constant.Constants.MPI_REAL16;
import static dev.muster.abi.constant.Constants.MPI_REAL4;
import static dev.muster.abi.constant.Constants.MPI_REAL8;
import static dev.muster.abi.constant.Constants.MPI_TYPECLASS_COMPLEX;
import static dev.muster.abi.constant.Constants.MPI_TYPECLASS_INTEGER;
import static dev.muster.abi.constant.Constants.MPI_TYPECLASS_REAL;

import dev.muster.abi.argument.Buffers;
import dev.muster.abi.argument.IntegerPointer;
import dev.muster.abi.errhandler.Errors;
import dev.muster.datatype.DerivedType;
import dev.muster.datatype.packing.Packing;
import dev.muster.diagnosis.CallException;
import dev.muster.diagnosis.ErrorClass;
import dev.muster.memory.Memory;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** The calls that commit, free and query datatypes, and those that pack data. */
public final class TypeCalls {
  public static final int REAL = MPI_TYPECLASS_REAL;
  public static final int COMPLEX = MPI_TYPECLASS_COMPLEX;

  /** The standard requires that the same arguments give the same handle, which is never freed. */
  private static final Map<List<Integer>, Datatype> OF_FORTRAN_KINDS = new ConcurrentHashMap<>();

  private TypeCalls() {}

  public static void typeCommit(IntegerPointer type) {
    if (Datatype.core(type.getInt(0)) instanceof DerivedType derived) {
      derived.commit();
    }
  }

  public static void typeFree(IntegerPointer handle) {
    Datatype type = Datatype.HANDLES.getToFree(handle);
    if (type.references() == 1) {
      type.deleteAttributes();
    }
    Datatype.HANDLES.release(type, handle, 0);
  }

  public static void typeSize(Datatype type, IntegerPointer size) {
    size.setCount(type.core.bytes());
  }

  public static long typeGetExtent(Datatype type, IntegerPointer lowerBound) {
    lowerBound.set(type.core.lowerBound());
    return type.core.extent();
  }

  public static long typeGetTrueExtent(Datatype type, IntegerPointer lowerBound) {
    lowerBound.set(type.core.trueLowerBound());
    return type.core.trueExtent();
  }

  public static long typeExtent(Datatype type) {
    return type.core.extent();
  }

  public static long typeLb(Datatype type) {
    return type.core.lowerBound();
  }

  public static long typeUb(Datatype type) {
    return type.core.lowerBound() + type.core.extent();
  }

  public static int typeGetEnvelope(
      Datatype type, IntegerPointer integers, IntegerPointer addresses, IntegerPointer types) {
    integers.set(type.contents.integers().length);
    addresses.set(type.contents.addresses().length);
    types.set(type.contents.types().size());
    return type.contents.combiner();
  }

  /** All counts are returned as integers, even if the large-count constructor made the type. */
  public static int typeGetEnvelope(
      Datatype type,
      IntegerPointer integers,
      IntegerPointer addresses,
      IntegerPointer counts,
      IntegerPointer types) {
    counts.set(0);
    return typeGetEnvelope(type, integers, addresses, types);
  }

  public static void typeGetContents(
      Datatype type,
      long maxIntegers,
      long maxAddresses,
      long maxTypes,
      IntegerPointer integers,
      IntegerPointer addresses,
      IntegerPointer types) {
    Datatype.Contents contents = type.contents;
    if (contents.combiner() == MPI_COMBINER_NAMED) {
      throw new CallException(
          ErrorClass.TYPE, "datatype " + type.name() + " is predefined, and has no contents");
    }
    if (maxIntegers < contents.integers().length
        || maxAddresses < contents.addresses().length
        || maxTypes < contents.types().size()) {
      throw new CallException(
          ErrorClass.ARG, "an array is shorter than MPI_Type_get_envelope says");
    }
    if (Arrays.stream(contents.integers()).anyMatch(value -> value != (int) value)) {
      throw Errors.unsupported("this call for a datatype with a count that is no int");
    }
    for (int i = 0; i < contents.integers().length; i++) {
      integers.set(i, contents.integers()[i]);
    }
    for (int i = 0; i < contents.addresses().length; i++) {
      addresses.set(i, contents.addresses()[i]);
    }
    types.fill(
        contents.types().stream().mapToInt(Datatype.HANDLES::export).toArray(),
        contents.types().size());
  }

  public static Datatype typeMatchSize(int typeClass, int size) {
    IntStream handles =
        switch (typeClass) {
          case MPI_TYPECLASS_INTEGER ->
              IntStream.of(MPI_INTEGER1, MPI_INTEGER2, MPI_INTEGER4, MPI_INTEGER8);
          case REAL -> IntStream.of(MPI_REAL4, MPI_REAL8, MPI_REAL16);
          case COMPLEX -> IntStream.of(MPI_COMPLEX8, MPI_COMPLEX16, MPI_COMPLEX32);
          default -> IntStream.empty();
        };
    return handles
        .mapToObj(Datatype.HANDLES::get)
        .filter(type -> type.core.bytes() == size)
        .findFirst()
        .orElseThrow(
            () ->
                new CallException(
                    ErrorClass.ARG,
                    "typeclass " + typeClass + " has no type of " + size + " bytes"));
  }

  public static Datatype typeCreateF90Integer(int range) {
    int size = range <= 2 ? 1 : range <= 4 ? 2 : range <= 9 ? 4 : range <= 18 ? 8 : 16;
    return ofKind(MPI_COMBINER_F90_INTEGER, typeMatchSize(MPI_TYPECLASS_INTEGER, size), range);
  }

  public static Datatype f90Float(int typeClass, int precision, int range) {
    int size = precision <= 6 && range <= 37 ? 4 : precision <= 15 && range <= 307 ? 8 : 16;
    Datatype sized = typeMatchSize(typeClass, typeClass == REAL ? size : 2 * size);
    // For up to 18 digits a compiler picks long double, which on x86-64 is not REAL*16.
    if (size == 16 && precision <= 18) {
      sized = Datatype.HANDLES.get(typeClass == REAL ? MPI_LONG_DOUBLE : MPI_C_LONG_DOUBLE_COMPLEX);
    }
    return ofKind(
        typeClass == REAL ? MPI_COMBINER_F90_REAL : MPI_COMBINER_F90_COMPLEX,
        sized,
        precision,
        range);
  }

  private static Datatype ofKind(int combiner, Datatype sized, int... arguments) {
    return OF_FORTRAN_KINDS.computeIfAbsent(
        IntStream.concat(IntStream.of(combiner), IntStream.of(arguments)).boxed().toList(),
        _ ->
            new Datatype(
                sized.core,
                new Datatype.Contents(
                    combiner,
                    IntStream.of(arguments).asLongStream().toArray(),
                    new long[0],
                    List.of())));
  }

  public static void pack(
      long in, long count, Datatype type, long out, long size, IntegerPointer position) {
    long at = position.get(0);
    position.set(at + Packing.pack(Buffers.at(in), count, type.core, remainder(out, size, at), 0));
  }

  public static void unpack(
      long in, long size, IntegerPointer position, long out, long count, Datatype type) {
    long at = position.get(0);
    position.set(
        at + Packing.unpack(remainder(in, size, at), 0, Buffers.at(out), count, type.core));
  }

  private static @Nullable Memory remainder(long packed, long size, long position) {
    if (position < 0 || position > size) {
      throw new CallException(
          ErrorClass.ARG,
          "position " + position + " is outside the packed buffer, which has " + size + " bytes");
    }
    return packed == 0 ? null : Buffers.at(packed).slice(position, size - position);
  }

  public static long packSize(long count, Datatype type) {
    return Packing.size(count, type.core);
  }
}

package dev.muster.abi;

import static dev.muster.abi.Abi.MPI_COMBINER_F90_COMPLEX;
import static dev.muster.abi.Abi.MPI_COMBINER_F90_INTEGER;
import static dev.muster.abi.Abi.MPI_COMBINER_F90_REAL;
import static dev.muster.abi.Abi.MPI_COMBINER_NAMED;
import static dev.muster.abi.Abi.MPI_COMPLEX16;
import static dev.muster.abi.Abi.MPI_COMPLEX32;
import static dev.muster.abi.Abi.MPI_COMPLEX8;
import static dev.muster.abi.Abi.MPI_C_LONG_DOUBLE_COMPLEX;
import static dev.muster.abi.Abi.MPI_INTEGER1;
import static dev.muster.abi.Abi.MPI_INTEGER2;
import static dev.muster.abi.Abi.MPI_INTEGER4;
import static dev.muster.abi.Abi.MPI_INTEGER8;
import static dev.muster.abi.Abi.MPI_LONG_DOUBLE;
import static dev.muster.abi.Abi.MPI_REAL16;
import static dev.muster.abi.Abi.MPI_REAL4;
import static dev.muster.abi.Abi.MPI_REAL8;
import static dev.muster.abi.Abi.MPI_TYPECLASS_COMPLEX;
import static dev.muster.abi.Abi.MPI_TYPECLASS_INTEGER;
import static dev.muster.abi.Abi.MPI_TYPECLASS_REAL;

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

/** What a datatype says of itself, and packing. */
final class TypeCalls {
  static final int REAL = MPI_TYPECLASS_REAL;
  static final int COMPLEX = MPI_TYPECLASS_COMPLEX;

  /** The standard has the same arguments give the same handle, which is never freed. */
  private static final Map<List<Integer>, Datatype> OF_FORTRAN_KINDS = new ConcurrentHashMap<>();

  private TypeCalls() {}

  static void typeCommit(Numbers type) {
    if (Datatype.core(type.getInt(0)) instanceof DerivedType derived) {
      derived.commit();
    }
  }

  static void typeFree(Numbers handle) {
    Datatype type = Datatype.HANDLES.getToFree(handle);
    if (type.references == 1) {
      type.attributes.deleteAll();
    }
    Datatype.HANDLES.release(type, handle, 0);
  }

  static void typeSize(Datatype type, Numbers size) {
    size.setCount(type.core.bytes());
  }

  static long typeGetExtent(Datatype type, Numbers lowerBound) {
    lowerBound.set(type.core.lowerBound());
    return type.core.extent();
  }

  static long typeGetTrueExtent(Datatype type, Numbers lowerBound) {
    lowerBound.set(type.core.trueLowerBound());
    return type.core.trueExtent();
  }

  static long typeExtent(Datatype type) {
    return type.core.extent();
  }

  static long typeLb(Datatype type) {
    return type.core.lowerBound();
  }

  static long typeUb(Datatype type) {
    return type.core.lowerBound() + type.core.extent();
  }

  static int typeGetEnvelope(Datatype type, Numbers integers, Numbers addresses, Numbers types) {
    integers.set(type.recipe.integers().length);
    addresses.set(type.recipe.addresses().length);
    types.set(type.recipe.types().size());
    return type.recipe.combiner();
  }

  /** Counts come back as integers, whichever form of its constructor made the type. */
  static int typeGetEnvelope(
      Datatype type, Numbers integers, Numbers addresses, Numbers counts, Numbers types) {
    counts.set(0);
    return typeGetEnvelope(type, integers, addresses, types);
  }

  static void typeGetContents(
      Datatype type,
      long maxIntegers,
      long maxAddresses,
      long maxTypes,
      Numbers integers,
      Numbers addresses,
      Numbers types) {
    Datatype.Recipe recipe = type.recipe;
    if (recipe.combiner() == MPI_COMBINER_NAMED) {
      throw new CallException(
          ErrorClass.TYPE, "datatype " + type.name + " is predefined, and has no contents");
    }
    if (maxIntegers < recipe.integers().length
        || maxAddresses < recipe.addresses().length
        || maxTypes < recipe.types().size()) {
      throw new CallException(
          ErrorClass.ARG, "an array is shorter than MPI_Type_get_envelope says");
    }
    if (Arrays.stream(recipe.integers()).anyMatch(value -> value != (int) value)) {
      throw Errors.unsupported("this call for a datatype with a count that is no int");
    }
    for (int i = 0; i < recipe.integers().length; i++) {
      integers.set(i, recipe.integers()[i]);
    }
    for (int i = 0; i < recipe.addresses().length; i++) {
      addresses.set(i, recipe.addresses()[i]);
    }
    types.fill(
        recipe.types().stream().mapToInt(Datatype.HANDLES::export).toArray(),
        recipe.types().size());
  }

  static Datatype typeMatchSize(int typeClass, int size) {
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

  static Datatype typeCreateF90Integer(int range) {
    int size = range <= 2 ? 1 : range <= 4 ? 2 : range <= 9 ? 4 : range <= 18 ? 8 : 16;
    return ofKind(MPI_COMBINER_F90_INTEGER, typeMatchSize(MPI_TYPECLASS_INTEGER, size), range);
  }

  static Datatype f90Float(int typeClass, int precision, int range) {
    int size = precision <= 6 && range <= 37 ? 4 : precision <= 15 && range <= 307 ? 8 : 16;
    Datatype sized = typeMatchSize(typeClass, typeClass == REAL ? size : 2 * size);
    // Between the two, a compiler picks long double, which on x86-64 is not REAL*16.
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
                new Datatype.Recipe(
                    combiner,
                    IntStream.of(arguments).asLongStream().toArray(),
                    new long[0],
                    List.of())));
  }

  static void pack(long in, long count, Datatype type, long out, long size, Numbers position) {
    long at = position.get(0);
    position.set(at + Packing.pack(Buffers.at(in), count, type.core, rest(out, size, at), 0));
  }

  static void unpack(long in, long size, Numbers position, long out, long count, Datatype type) {
    long at = position.get(0);
    position.set(at + Packing.unpack(rest(in, size, at), 0, Buffers.at(out), count, type.core));
  }

  private static @Nullable Memory rest(long packed, long size, long position) {
    if (position < 0 || position > size) {
      throw new CallException(
          ErrorClass.ARG,
          "position " + position + " is outside the packed buffer, which has " + size + " bytes");
    }
    return packed == 0 ? null : Buffers.at(packed).slice(position, size - position);
  }

  static long packSize(long count, Datatype type) {
    return Packing.size(count, type.core);
  }
}

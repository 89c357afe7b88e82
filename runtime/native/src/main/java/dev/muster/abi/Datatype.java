package dev.muster.abi;

import static dev.muster.abi.Abi.MPI_BYTE;
import static dev.muster.abi.Abi.MPI_COMBINER_NAMED;
import static dev.muster.abi.Abi.MPI_DATATYPE_NULL;

import dev.muster.datatype.Primitive;
import dev.muster.datatype.Type;
import dev.muster.datatype.TypeConstructors;
import dev.muster.diagnosis.ErrorClass;
import java.util.Arrays;
import java.util.List;

/** A datatype. */
final class Datatype extends Named {
  static final Handles<Datatype> HANDLES =
      new Handles<>("datatype", ErrorClass.TYPE, MPI_DATATYPE_NULL, Abi::datatype);

  /** What MPI_LB and MPI_UB are, outside a struct. */
  static final Type NO_DATA = TypeConstructors.contiguous(0, Primitive.BYTE).commit();

  /** The call that made a datatype, as MPI_Type_get_contents gives it back. */
  @SuppressWarnings("ArrayRecordComponent") // never compared
  record Recipe(int combiner, long[] integers, long[] addresses, List<Datatype> types) {}

  final Type core;
  final Recipe recipe;

  Datatype(String name, Type core) {
    this(core, new Recipe(MPI_COMBINER_NAMED, new long[0], new long[0], List.of()));
    this.name = name;
  }

  Datatype(Type core, Recipe recipe) {
    this.core = core;
    this.recipe = recipe;
  }

  static Type core(int handle) {
    return HANDLES.get(handle).core;
  }

  /** Programs give MPI_DATATYPE_NULL with a count of 0, and MPICH lets them. */
  static Datatype forCount(int handle, long count) {
    return HANDLES.get(count == 0 && handle == MPI_DATATYPE_NULL ? MPI_BYTE : handle);
  }

  static List<Datatype> all(Numbers handles, long count) {
    return Arrays.stream(handles.ints(count)).mapToObj(HANDLES::get).toList();
  }
}

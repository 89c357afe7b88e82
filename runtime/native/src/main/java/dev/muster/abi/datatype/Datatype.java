package dev.muster.abi.datatype;

import static dev.muster.abi.constant.Constants.MPI_BYTE;
import static dev.muster.abi.constant.Constants.MPI_COMBINER_NAMED;
import static dev.muster.abi.constant.Constants.MPI_DATATYPE_NULL;

import dev.muster.abi.argument.IntegerPointer;
import dev.muster.abi.attribute.ObjectKinds;
import dev.muster.abi.attribute.ObjectWithAttributes;
import dev.muster.abi.handle.HandleTable;
import dev.muster.datatype.DerivedType;
import dev.muster.datatype.Primitive;
import dev.muster.datatype.Type;
import dev.muster.datatype.TypeConstructors;
import dev.muster.diagnosis.ErrorClass;
import java.util.Arrays;
import java.util.List;

/** An {@code MPI_Datatype}. */
public final class Datatype extends ObjectWithAttributes {
  public static final HandleTable<Datatype> HANDLES =
      new HandleTable<>(
          "datatype", ErrorClass.TYPE, MPI_DATATYPE_NULL, PredefinedDatatypes::create);

  /** The type of MPI_LB and MPI_UB. They have no data, and matter only in a struct. */
  static final Type NO_DATA = TypeConstructors.contiguous(0, Primitive.BYTE).commit();

  /** The constructor's arguments, as MPI_Type_get_contents returns them. */
  @SuppressWarnings("ArrayRecordComponent") // never compared
  record Contents(int combiner, long[] integers, long[] addresses, List<Datatype> types) {}

  public final Type core;
  final Contents contents;

  Datatype(String name, Type core) {
    this(name, core, new Contents(MPI_COMBINER_NAMED, new long[0], new long[0], List.of()));
  }

  Datatype(Type core, Contents contents) {
    this("", core, contents);
  }

  private Datatype(String name, Type core, Contents contents) {
    super(ObjectKinds.TYPE, name);
    this.core = core;
    this.contents = contents;
  }

  /** Also gives the name to the core's type, whose errors mention it. */
  @Override
  public void setName(String name) {
    super.setName(name);
    if (core instanceof DerivedType derived && !isPredefined() && !name.isEmpty()) {
      derived.rename(name);
    }
  }

  public static Type core(int handle) {
    return HANDLES.get(handle).core;
  }

  /** Looks up a datatype. As in MPICH, MPI_DATATYPE_NULL is allowed if the count is 0. */
  public static Datatype forCount(int handle, long count) {
    return HANDLES.get(count == 0 && handle == MPI_DATATYPE_NULL ? MPI_BYTE : handle);
  }

  static List<Datatype> all(IntegerPointer handles, long count) {
    return Arrays.stream(handles.ints(count)).mapToObj(HANDLES::get).toList();
  }
}

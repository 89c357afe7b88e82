package dev.muster.abi.datatype;

import static dev.muster.abi.constant.Constants.MPI_BYTE;
import static dev.muster.abi.constant.Constants.MPI_DATATYPE_NULL;
import static dev.muster.abi.constant.Constants.MPI_LB;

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
import org.jspecify.annotations.Nullable;

/** An {@code MPI_Datatype}. */
public final class Datatype extends ObjectWithAttributes {
  public static final HandleTable<Datatype> HANDLES =
      new HandleTable<>(
          "datatype", ErrorClass.TYPE, MPI_DATATYPE_NULL, PredefinedDatatypes::create);

  /** The type of MPI_LB and MPI_UB. They have no data, and matter only in a struct. */
  static final Type NO_DATA = TypeConstructors.contiguous(0, Primitive.BYTE).commit();

  public final Type core;
  final Contents contents;

  /** The datatypes that it was made from. */
  final List<Datatype> oldTypes;

  private volatile @Nullable Type standIn;

  Datatype(String name, Type core) {
    super(ObjectKinds.TYPE, name);
    this.core = core;
    this.contents = Contents.NAMED;
    this.oldTypes = List.of();
  }

  Datatype(Type core, Contents contents, List<Datatype> oldTypes) {
    super(ObjectKinds.TYPE, "");
    this.core = core;
    this.contents = contents;
    this.oldTypes = oldTypes;
    if (core instanceof DerivedType derived) {
      derived.handle(this);
    }
  }

  /** Wraps a type of the library's own, which the program is never given. */
  public static Datatype internal(Type own) {
    return new Datatype("", own);
  }

  /**
   * Returns the core's type as an object from which {@link #of} finds this one. Several predefined
   * datatypes share one type of the core, so each has a stand-in.
   */
  public Type identified() {
    if (core instanceof DerivedType) {
      return core;
    }
    Type known = standIn;
    if (known == null) {
      known = TypeConstructors.standIn(core, this);
      standIn = known;
    }
    return known;
  }

  /** Whether it was made from other datatypes. */
  public boolean isDerived() {
    return core instanceof DerivedType && !isPredefined();
  }

  /** The datatype whose {@link #identified} type this is. */
  public static Datatype of(Type identified) {
    // Only the markers, which share NO_DATA, have no handle.
    return ((DerivedType) identified).handle() instanceof Datatype known
        ? known
        : HANDLES.get(MPI_LB);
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

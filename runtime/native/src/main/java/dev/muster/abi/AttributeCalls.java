package dev.muster.abi;

import static dev.muster.abi.Abi.MPI_MAX_OBJECT_NAME;

import dev.muster.datatype.DerivedType;
import dev.muster.diagnosis.CallException;
import dev.muster.diagnosis.ErrorClass;
import java.util.OptionalLong;

/** Attributes and names. */
final class AttributeCalls {
  static final Class<Comm> COMM = Comm.class;
  static final Class<Datatype> TYPE = Datatype.class;
  static final Class<Win> WIN = Win.class;

  private AttributeCalls() {}

  static void createKeyval(
      Class<? extends Named> kind, long copy, long delete, Numbers keyval, long state) {
    keyval.set(Keyval.HANDLES.export(new Keyval(kind, copy, delete, state)));
  }

  static void freeKeyval(Class<? extends Named> kind, Numbers handle) {
    if (!Keyval.HANDLES.get(handle.getInt(0)).kind.equals(kind)) {
      throw new CallException(
          ErrorClass.KEYVAL, "the keyval was created for another kind of object");
    }
    Keyval.HANDLES.free(handle);
  }

  static void set(Named object, int key, long value) {
    object.attributes.set(key, value);
  }

  static boolean get(Named object, int key, Numbers value) {
    OptionalLong found = object.attributes.get(key);
    if (found.isPresent()) {
      value.set(found.getAsLong());
    }
    return found.isPresent();
  }

  static void delete(Named object, int key) {
    object.attributes.delete(key);
  }

  static void setName(Named object, String name) {
    object.name = name;
    if (object instanceof Datatype type
        && type.core instanceof DerivedType derived
        && !type.predefined
        && !name.isEmpty()) {
      derived.rename(name);
    }
  }

  static int getName(Named object, Text name) {
    return name.write(object.name, MPI_MAX_OBJECT_NAME);
  }
}

package dev.muster.abi.attribute;

import static dev.muster.abi.constant.Constants.MPI_KEYVAL_INVALID;

import dev.muster.abi.argument.IntegerPointer;
import dev.muster.attribute.ObjectKind;
import java.util.OptionalLong;

/** The calls on keyvals, attributes and the names of objects. */
public final class AttributeCalls {
  public static final ObjectKind COMM = ObjectKinds.COMM;
  public static final ObjectKind TYPE = ObjectKinds.TYPE;
  public static final ObjectKind WIN = ObjectKinds.WIN;

  private AttributeCalls() {}

  public static void createKeyval(
      ObjectKind kind, long copy, long delete, IntegerPointer keyval, long state) {
    keyval.set(ObjectWithAttributes.KEYVALS.create(kind, new KeyvalCallbacks(copy, delete, state)));
  }

  public static void freeKeyval(ObjectKind kind, IntegerPointer keyval) {
    ObjectWithAttributes.KEYVALS.free(kind, keyval.getInt(0));
    keyval.set(MPI_KEYVAL_INVALID);
  }

  public static void set(ObjectWithAttributes object, int keyval, long value) {
    object.setAttribute(keyval, value);
  }

  public static boolean get(ObjectWithAttributes object, int keyval, IntegerPointer value) {
    OptionalLong found = object.getAttribute(keyval);
    if (found.isPresent()) {
      value.set(found.getAsLong());
    }
    return found.isPresent();
  }

  public static void delete(ObjectWithAttributes object, int keyval) {
    object.deleteAttribute(keyval);
  }

  public static void setName(ObjectWithAttributes object, String name) {
    object.setName(name);
  }
}

package mpi;

import dev.muster.attribute.AttributeCallbacks;
import dev.muster.attribute.Attributes;
import dev.muster.attribute.Keyvals;
import dev.muster.attribute.ObjectKind;
import org.jspecify.annotations.Nullable;

/** The keyvals that this rank has created. In Java, a program cannot give callbacks for them. */
final class AttributeKeys {
  static final ObjectKind COMM = new ObjectKind("Comm.createKeyval", MPI.TAG_UB, MPI.UNIVERSE_SIZE);
  static final ObjectKind DATATYPE = new ObjectKind("Datatype.createKeyval");
  static final ObjectKind WIN = new ObjectKind("Win.createKeyval", MPI.WIN_BASE, MPI.WIN_DISP_UNIT);

  private static final Keyvals<Freeable, Object> KEYVALS =
      new Keyvals<>(MPI.WIN_DISP_UNIT + 1, Integer.MAX_VALUE);

  private AttributeKeys() {}

  static int create(ObjectKind kind) {
    return KEYVALS.create(kind, new CopyByReference());
  }

  static void free(ObjectKind kind, int keyval) {
    Errors.run(() -> KEYVALS.free(kind, keyval));
  }

  static Attributes<Freeable, Object> newAttributes(ObjectKind kind, Freeable object) {
    return new Attributes<>(KEYVALS, kind, object);
  }

  /** Sets an attribute, or deletes it if the value is null. */
  static void set(Attributes<Freeable, Object> attributes, int keyval, @Nullable Object value) {
    if (value == null) {
      attributes.delete(keyval);
    } else {
      attributes.set(keyval, value);
    }
  }

  /** A duplicate refers to the same values as its original. */
  private static final class CopyByReference implements AttributeCallbacks<Freeable, Object> {
    @Override
    public Object copy(Freeable object, int keyval, Object value) {
      return value;
    }

    @Override
    public void delete(Freeable object, int keyval, Object value) {}
  }
}

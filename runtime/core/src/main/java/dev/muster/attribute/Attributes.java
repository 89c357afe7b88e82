package dev.muster.attribute;

import dev.muster.attribute.Keyvals.Keyval;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.SequencedMap;
import org.jspecify.annotations.Nullable;

/**
 * The values that a program has attached to one object. Any thread may use it, and a callback may
 * use the attributes of its own object. The binding answers for the predefined keyvals itself.
 *
 * @param <O> the binding's objects that have attributes
 * @param <V> the binding's values
 */
public final class Attributes<O, V> {
  private final Keyvals<O, V> keyvals;
  private final ObjectKind kind;
  private final O object;

  /** The values, in the order in which they were set. Each entry retains its keyval. */
  private final SequencedMap<Keyval<O, V>, V> values = new LinkedHashMap<>(0);

  /** Creates an empty set of attributes. The callbacks are passed {@code object}. */
  public Attributes(Keyvals<O, V> keyvals, ObjectKind kind, O object) {
    this.keyvals = keyvals;
    this.kind = kind;
    this.object = object;
  }

  /** Deletes the value that a keyval has, if any, and sets another. */
  public synchronized void set(int number, V value) {
    // If the program has freed the keyval, the old value may be all that keeps it valid.
    Keyval<O, V> keyval = keyvals.retain(kind, number);
    try {
      delete(keyval);
      put(keyval, value);
    } finally {
      keyvals.release(keyval);
    }
  }

  /** The value of a keyval, or null if it has none here. */
  public synchronized @Nullable V get(int number) {
    return values.get(keyvals.get(kind, number));
  }

  /** Deletes the value of a keyval, if it has one. */
  public synchronized void delete(int number) {
    delete(keyvals.get(kind, number));
  }

  /** Deletes all values, the latest first, as the standard asks for {@code MPI_COMM_SELF}. */
  public synchronized void deleteAll() {
    while (!values.isEmpty()) {
      delete(values.lastEntry().getKey());
    }
  }

  /** Gives the callbacks' copies to a duplicate of the object, which no other thread knows yet. */
  public synchronized void copyTo(Attributes<O, V> duplicate) {
    for (Map.Entry<Keyval<O, V>, V> entry : new LinkedHashMap<>(values).entrySet()) {
      Keyval<O, V> keyval = entry.getKey();
      if (values.containsKey(keyval)) { // An earlier callback may have deleted it.
        keyvals.retain(kind, keyval.number);
        try {
          V copy = keyval.callbacks.copy(object, keyval.number, entry.getValue());
          if (copy != null) {
            duplicate.put(keyval, copy);
          }
        } finally {
          keyvals.release(keyval);
        }
      }
    }
  }

  private void put(Keyval<O, V> keyval, V value) {
    if (values.put(keyval, value) == null) {
      keyvals.retain(kind, keyval.number);
    }
  }

  private void delete(Keyval<O, V> keyval) {
    V value = values.get(keyval);
    if (value != null) {
      keyval.callbacks.delete(object, keyval.number, value);
      if (values.remove(keyval) != null) {
        keyvals.release(keyval);
      }
    }
  }
}

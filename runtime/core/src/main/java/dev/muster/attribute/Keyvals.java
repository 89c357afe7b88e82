package dev.muster.attribute;

import dev.muster.diagnosis.CallException;
import dev.muster.diagnosis.ErrorClass;
import java.util.HashMap;
import java.util.Map;

/**
 * The keyvals that a program has created. As the standard asks, one that it has freed stays valid
 * until the last attribute that uses it is deleted. Any thread may use the table.
 *
 * <p>Numbers are given out in turn, so a stale keyval is an error and does not find another's
 * attributes. When the numbers wrap around, those in use are passed over.
 *
 * @param <O> the binding's objects that have attributes
 * @param <V> the binding's values
 */
public final class Keyvals<O, V> {
  /** One keyval. The lock of its table guards the fields that change. */
  static final class Keyval<O, V> {
    final int number;
    final AttributeCallbacks<O, V> callbacks;
    private final ObjectKind kind;
    private boolean freed;

    /** The program has one reference until it frees the keyval, and each attribute has one. */
    private int references = 1;

    private Keyval(int number, ObjectKind kind, AttributeCallbacks<O, V> callbacks) {
      this.number = number;
      this.kind = kind;
      this.callbacks = callbacks;
    }
  }

  private final int first;
  private final int last;
  private final Map<Integer, Keyval<O, V>> valid = new HashMap<>();
  private int next;

  /** A table that gives out the numbers from {@code first} to {@code last}. */
  public Keyvals(int first, int last) {
    this.first = first;
    this.last = last;
    this.next = first;
  }

  /** Creates a keyval, and returns its number. */
  public synchronized int create(ObjectKind kind, AttributeCallbacks<O, V> callbacks) {
    if (valid.size() > (long) last - first) {
      throw new CallException(
          ErrorClass.OTHER, valid.size() + " keyvals exist, which is the limit; free some");
    }
    int number;
    do {
      number = next;
      next = next == last ? first : next + 1;
    } while (valid.containsKey(number));
    valid.put(number, new Keyval<>(number, kind, callbacks));
    return number;
  }

  /** Takes back the program's reference. As in MPICH, one in use may be freed again. */
  public synchronized void free(ObjectKind kind, int number) {
    Keyval<O, V> keyval = get(kind, number);
    if (!keyval.freed) {
      keyval.freed = true;
      release(keyval);
    }
  }

  synchronized Keyval<O, V> get(ObjectKind kind, int number) {
    if (kind.predefines(number)) {
      throw new CallException(
          ErrorClass.KEYVAL, "keyval " + number + " is predefined and read-only");
    }
    Keyval<O, V> keyval = valid.get(number);
    if (keyval == null || keyval.kind != kind) {
      throw new CallException(
          ErrorClass.KEYVAL,
          "keyval " + number + " was freed, or did not come from " + kind.keyvalCreator());
    }
    return keyval;
  }

  /** Works like {@link #get}, and keeps the keyval valid until {@link #release}. */
  synchronized Keyval<O, V> retain(ObjectKind kind, int number) {
    Keyval<O, V> keyval = get(kind, number);
    keyval.references++;
    return keyval;
  }

  synchronized void release(Keyval<O, V> keyval) {
    if (--keyval.references == 0) {
      valid.remove(keyval.number);
    }
  }
}

package dev.muster.abi.handle;

import dev.muster.abi.argument.IntegerPointer;
import dev.muster.abi.process.ThisRank;
import dev.muster.diagnosis.CallException;
import dev.muster.diagnosis.ErrorClass;
import java.util.Arrays;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.IntConsumer;
import java.util.function.IntFunction;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * The handles of one kind of object. As in MPICH, the top bits of a handle give its kind, and say
 * whether it is predefined. A lookup takes no lock, so a program must order it after the object's
 * creation.
 *
 * <p>The other bits are a serial number. An object therefore keeps its handle after it is freed,
 * for the callbacks and operations that still refer to it, and a stale copy of the handle finds no
 * other object. When the numbers wrap around, those in use are skipped.
 */
public final class HandleTable<T extends OpaqueObject> {
  private static final int CREATED = 0x80000000;
  private static final int RESERVED = 0xc0000000;
  private static final int SERIAL_MASK = (1 << 26) - 1;

  /** The table is at most half full, so that a free slot is never far. */
  private static final int MAX_OBJECTS = 1 << 25;

  /**
   * The first slots are reserved for predefined pair types such as MPI_FLOAT_INT, whose handles
   * look like those of created objects.
   */
  private static final int FIRST_SLOT = 8;

  private static final int PREDEFINED_MASK = 0xff;

  private final String name;
  private final ErrorClass error;
  private final int nullHandle;
  private final IntFunction<@Nullable T> createPredefined;
  private final @Nullable OpaqueObject[] predefined = new OpaqueObject[PREDEFINED_MASK + 1];

  /** Each object is in the slot that the low bits of its handle name. */
  private volatile @Nullable OpaqueObject[] created = new OpaqueObject[8 * FIRST_SLOT];

  /** The retained objects, by handle. One that was freed may have lost its slot to another. */
  private final Map<Integer, T> retained = new ConcurrentHashMap<>();

  /** The objects whose handles C has given out, by {@linkplain #reserve index}. */
  private @Nullable OpaqueObject[] reserved = {};

  private IntConsumer freeReserved = _ -> {};

  private volatile boolean hasRetained;
  private int occupied;
  private int serial;

  /**
   * Creates an empty table.
   *
   * @param name the kind of object, for error messages
   * @param createPredefined creates the predefined object of a handle, or returns null if it has
   *     none
   */
  public HandleTable(
      String name, ErrorClass error, int nullHandle, IntFunction<@Nullable T> createPredefined) {
    this.name = name;
    this.error = error;
    this.nullHandle = nullHandle;
    this.createPredefined = createPredefined;
  }

  public T get(int handle) {
    T found = find(handle);
    if (found == null) {
      throw invalid(handle);
    }
    return found;
  }

  private CallException invalid(int handle) {
    return new CallException(
        error,
        handle == nullHandle
            ? "the " + name + " is null"
            : "0x%x is the handle of no %s; it may have been freed".formatted(handle, name));
  }

  @SuppressWarnings("unchecked")
  public @Nullable T find(int handle) {
    @Nullable OpaqueObject[] all = created;
    OpaqueObject found =
        handle < 0 ? all[handle & (all.length - 1)] : predefined[handle & PREDEFINED_MASK];
    return found != null && found.handle == handle ? (T) found : findRetained(handle);
  }

  /**
   * Sets aside consecutive handles for C to give out, and returns the first.
   *
   * @param free is told the index of each whose object is released
   */
  public int reserve(int count, IntConsumer free) {
    reserved = new OpaqueObject[count];
    freeReserved = free;
    return RESERVED | nullHandle;
  }

  /** Makes an object the one that a reserved handle, which the program has already, stands for. */
  public void adopt(T object, int index) {
    object.handle = RESERVED | nullHandle | index;
    object.references = 1;
    reserved[index] = object;
  }

  private boolean isReserved(int handle) {
    int index = handle ^ (RESERVED | nullHandle);
    return index >= 0 && index < reserved.length;
  }

  @SuppressWarnings("unchecked")
  private @Nullable T findRetained(int handle) {
    if (isReserved(handle)) {
      return (T) reserved[handle & SERIAL_MASK];
    }
    T kept = retained.get(handle);
    return kept != null ? kept : predefine(handle);
  }

  @SuppressWarnings("unchecked")
  private synchronized @Nullable T predefine(int handle) {
    OpaqueObject known =
        handle < 0 ? created[handle & (FIRST_SLOT - 1)] : predefined[handle & PREDEFINED_MASK];
    if (known != null && known.handle == handle) {
      return (T) known;
    }
    T made = createPredefined.apply(handle);
    if (made != null) {
      made.predefined = true;
      made.handle = handle;
      (handle < 0 ? created : predefined)[handle & PREDEFINED_MASK] = made;
    }
    return made;
  }

  /**
   * Gives the program one more reference to an object, and returns the handle. Null gets the null
   * handle.
   */
  public int export(@Nullable T object) {
    if (object == null || object.predefined) {
      return object == null ? nullHandle : object.handle;
    }
    if (!ThisRank.WORLD_MODEL.allowsConcurrentCalls()) {
      return add(object);
    }
    synchronized (this) {
      return add(object);
    }
  }

  private int add(T object) {
    if (object.handle == 0) {
      place(object);
    } else if (object.references == 0) {
      retain(object);
    }
    object.references++;
    return object.handle;
  }

  private void place(T object) {
    if (occupied == created.length / 2) {
      grow();
    }
    object.handle = nextHandle();
    created[object.handle & (created.length - 1)] = object;
    occupied++;
  }

  private int nextHandle() {
    @Nullable OpaqueObject[] all = created;
    while (true) {
      serial = (serial + 1) & SERIAL_MASK;
      int slot = serial & (all.length - 1);
      int handle = CREATED | nullHandle | serial;
      if (slot >= FIRST_SLOT
          && all[slot] == null
          && (!hasRetained || !retained.containsKey(handle))) {
        return handle;
      }
    }
  }

  private synchronized void grow() {
    if (occupied == MAX_OBJECTS) {
      throw new CallException(
          ErrorClass.OTHER, "2^25 of the kind " + name + " exist, which is the limit; free some");
    }
    @Nullable OpaqueObject[] larger = new OpaqueObject[2 * created.length];
    for (OpaqueObject object : created) {
      if (object != null) {
        larger[object.handle & (larger.length - 1)] = object;
      }
    }
    created = larger;
  }

  /** Makes an object's handle valid until {@link #unretain}, even if the program has freed it. */
  synchronized void retain(T object) {
    if (!object.predefined && object.retains++ == 0) {
      T present = find(object.handle);
      if (present != null && !present.equals(object)) {
        object.handle = nextHandle(); // The numbers have wrapped around since it was freed.
      }
      hasRetained = true;
      retained.put(object.handle, object);
    }
  }

  private synchronized void unretain(T object) {
    if (!object.predefined && --object.retains == 0) {
      retained.remove(object.handle);
    }
  }

  /** Keeps an object's handle valid while a callback of the program's is given it. */
  public void whileRetained(T object, Runnable callback) {
    if (object.predefined) {
      callback.run();
      return;
    }
    retain(object);
    try {
      callback.run();
    } finally {
      unretain(object);
    }
  }

  /** Counts the objects that the program has made and not freed, and that pass a test. */
  @SuppressWarnings("unchecked")
  public long count(Predicate<T> test) {
    return Arrays.stream(created).filter(one -> one != null && test.test((T) one)).count();
  }

  /** Returns the object whose handle is in a variable. It must be one that the program may free. */
  public T getToFree(IntegerPointer variable) {
    T object = getUnfreed(variable);
    if (object.predefined) {
      throw new CallException(error, "the " + name + " is predefined, and cannot be freed");
    }
    return object;
  }

  private T getUnfreed(IntegerPointer variable) {
    T object = get(variable.getInt(0));
    if (!object.predefined && object.references == 0) {
      throw new CallException(error, "the " + name + " was freed already");
    }
    return object;
  }

  /** Takes a reference back, and sets the program's variable to the null handle. */
  public void release(T object, IntegerPointer variable, int index) {
    release(object);
    variable.set(index, nullHandle);
  }

  public void release(T object) {
    if (!ThisRank.WORLD_MODEL.allowsConcurrentCalls()) {
      remove(object);
    } else {
      synchronized (this) {
        remove(object);
      }
    }
  }

  @SuppressWarnings("ReferenceEquality")
  private void remove(T object) {
    if (!object.predefined && --object.references == 0) {
      int slot = object.handle & (created.length - 1);
      if (object == created[slot]) {
        created[slot] = null;
        occupied--;
      } else if (isReserved(object.handle)) {
        reserved[object.handle & SERIAL_MASK] = null;
        freeReserved.accept(object.handle & SERIAL_MASK);
      } else {
        unretain(object);
      }
    }
  }

  /** Frees the handle in a variable, which must not be a predefined one. */
  public void free(IntegerPointer variable) {
    release(getToFree(variable), variable, 0);
  }

  /** As {@link #free}, for the kinds of object whose predefined handles a program may free too. */
  public void freeEvenIfPredefined(IntegerPointer variable) {
    release(getUnfreed(variable), variable, 0);
  }
}

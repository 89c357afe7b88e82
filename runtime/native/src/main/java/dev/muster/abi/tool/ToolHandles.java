package dev.muster.abi.tool;

import dev.muster.abi.argument.IntegerPointer;
import dev.muster.tool.ToolException;
import dev.muster.tool.ToolException.Reason;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Predicate;

/**
 * The handles of one kind of object of the tool interface. A handle has the size of a pointer, and
 * is a number that no other object of any kind ever gets.
 */
final class ToolHandles<T> {
  /**
   * The numbers below this are for the null handles, MPI_T_PVAR_ALL_HANDLES and the enumerations.
   */
  private static final AtomicLong NEXT = new AtomicLong(1 << 16);

  private final Map<Long, T> objects = new ConcurrentHashMap<>();
  private final Reason ifInvalid;
  private final Runnable checkInitialized;

  ToolHandles(Reason ifInvalid, Runnable checkInitialized) {
    this.checkInitialized = checkInitialized;
    this.ifInvalid = ifInvalid;
  }

  long add(T object) {
    long handle = NEXT.getAndIncrement();
    objects.put(handle, object);
    return handle;
  }

  T get(long handle) {
    checkInitialized.run();
    T object = objects.get(handle);
    if (object == null) {
      throw new ToolException(ifInvalid, "the handle is null, or has been freed");
    }
    return object;
  }

  void remove(long handle) {
    objects.remove(handle);
  }

  /** Frees the handle in a variable, sets that to null, and returns the object. */
  T take(IntegerPointer variable) {
    checkInitialized.run();
    T object = get(variable.get(0));
    remove(variable.get(0));
    variable.set(0);
    return object;
  }

  void removeIf(Predicate<T> freed) {
    objects.values().removeIf(freed);
  }
}

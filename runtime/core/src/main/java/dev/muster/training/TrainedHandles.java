package dev.muster.training;

import java.util.List;
import java.util.Map;
import java.util.function.BiFunction;
import java.util.function.LongFunction;
import java.util.function.ToLongFunction;

/**
 * Puts the code of some method handles into a start-up cache. The JDK generates a class for each
 * new signature of a handle, which takes 8 ms the first time and 1 ms after that. A cache holds
 * only the classes of method references. So these have the signatures, with all objects counting
 * alike, of the handles that the JDK makes for a rank's first segment and for libmpi's upcall.
 */
public final class TrainedHandles {
  interface ToAddress {
    Object apply(long address, Object layout);
  }

  interface Upcall {
    int call(int function, long frame);
  }

  interface BoundUpcall {
    int call(Object target, int function, long frame);
  }

  private TrainedHandles() {}

  /** Links the references, and returns them. */
  public static List<Object> link() {
    TrainedHandles receiver = new TrainedHandles();
    return List.of(
        (ToLongFunction<String>) Long::parseLong,
        (LongFunction<String>) Long::toHexString,
        (BiFunction<Map<Object, Object>, Object, Object>) Map::get,
        (ToAddress) (_, layout) -> layout,
        (Upcall) (_, _) -> 0,
        (BoundUpcall) (_, _, _) -> 0,
        (Upcall) receiver::call,
        (BoundUpcall) receiver::call);
  }

  private int call(int function, long frame) {
    return 0;
  }

  private int call(Object target, int function, long frame) {
    return 0;
  }
}

package dev.muster.io;

import dev.muster.datatype.Type;
import dev.muster.diagnosis.CallException;
import dev.muster.diagnosis.ErrorClass;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.ToLongFunction;
import org.jspecify.annotations.Nullable;

/** The data representations that one rank knows, by name. Any thread may use it. */
public final class DatarepRegistry {
  /** {@code MPI_MAX_DATAREP_STRING}, without a terminator. */
  private static final int MAX_NAME = 127;

  private final Map<String, Datarep> registered = new ConcurrentHashMap<>();

  /**
   * Adds a representation for good.
   *
   * @param reading converts from the file, or is null to read the bytes as they are
   * @param writing converts to the file, or is null to write the bytes as they are
   * @param extents gives the size in the file of a predefined datatype
   */
  public void register(
      @Nullable String name,
      @Nullable DatarepConversion reading,
      @Nullable DatarepConversion writing,
      ToLongFunction<Type> extents) {
    if (name == null || name.isEmpty() || name.length() > MAX_NAME) {
      throw new CallException(
          ErrorClass.ARG, "the name of a datarep must have 1 to " + MAX_NAME + " characters");
    }
    Datarep datarep = new RegisteredDatarep(name, reading, writing, extents);
    if (BuiltInDatarep.named(name) != null || registered.putIfAbsent(name, datarep) != null) {
      throw new CallException(ErrorClass.DUP_DATAREP, "datarep \"" + name + "\" exists already");
    }
  }

  Datarep get(@Nullable String name) {
    Datarep found = null;
    if (name != null) {
      found = registered.containsKey(name) ? registered.get(name) : BuiltInDatarep.named(name);
    }
    if (found == null) {
      throw new CallException(
          ErrorClass.UNSUPPORTED_DATAREP,
          "datarep \"" + name + "\" is not native, internal or external32, and is not registered");
    }
    return found;
  }
}

package dev.muster.info;

import dev.muster.diagnosis.CallException;
import dev.muster.diagnosis.ErrorClass;
import dev.muster.session.WorldModel;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * The keys and values of an {@code MPI_Info}, in the order in which the keys were first set. Keys
 * are case-sensitive. Any thread may use it.
 */
public final class InfoObject {
  private record Described(WorldModel process, UnaryOperator<Map<String, String>> amend) {}

  private final InfoLimits limits;
  private final Map<String, String> entries;

  /** What this object describes, if it is {@code MPI_INFO_ENV}. */
  private final @Nullable Described described;

  /** Creates an info with a copy of some entries, which are not checked against the limits. */
  public InfoObject(InfoLimits limits, Map<String, String> entries) {
    this(limits, entries, null);
  }

  private InfoObject(
      InfoLimits limits, Map<String, String> entries, @Nullable Described described) {
    this.limits = limits;
    this.entries = new LinkedHashMap<>(entries);
    this.described = described;
  }

  /** {@code MPI_INFO_ENV}, which says how the process was started and is read-only. */
  public static InfoObject environment(InfoLimits limits, WorldModel process) {
    return environment(limits, process, UnaryOperator.identity());
  }

  /** As above, for a binding that changes some entries. */
  public static InfoObject environment(
      InfoLimits limits, WorldModel process, UnaryOperator<Map<String, String>> amend) {
    return new InfoObject(limits, Map.of(), new Described(process, amend));
  }

  /** Adds an entry, or replaces its value. */
  public synchronized void set(@Nullable String key, @Nullable String value) {
    checkWritable();
    entries.put(limits.checkKey(key), limits.checkValue(value));
  }

  /** The value of a key, or null if it is not set. */
  public synchronized @Nullable String get(@Nullable String key) {
    return current().get(limits.checkKey(key));
  }

  /** Removes an entry, which must be there. */
  public synchronized void delete(@Nullable String key) {
    checkWritable();
    if (entries.remove(limits.checkKey(key)) == null) {
      throw new CallException(ErrorClass.INFO_NOKEY, "key \"" + key + "\" is not set");
    }
  }

  public synchronized int size() {
    return current().size();
  }

  /** The key at an index, from 0. */
  public synchronized String key(int index) {
    List<String> keys = List.copyOf(current().keySet());
    if (index < 0 || index >= keys.size()) {
      throw new CallException(
          ErrorClass.ARG, "key number " + index + " is out of range: there are " + keys.size());
    }
    return keys.get(index);
  }

  /** A copy of the entries. */
  public synchronized Map<String, String> toMap() {
    return Collections.unmodifiableMap(new LinkedHashMap<>(current()));
  }

  /** Refuses {@code MPI_INFO_ENV}. */
  public void checkWritable() {
    if (described != null) {
      throw new CallException(
          ErrorClass.INFO,
          described.process().binding().callPrefix()
              + "INFO_ENV is read-only; change a duplicate of it");
    }
  }

  private Map<String, String> current() {
    return described == null
        ? entries
        : described.amend().apply(LaunchInfo.of(described.process()));
  }
}

package mpi;

import dev.muster.diagnosis.CallException;
import dev.muster.diagnosis.ErrorClass;
import dev.muster.info.InfoLimits;
import dev.muster.info.InfoObject;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * A set of hints, which are keys with values. The keys are case-sensitive, and keep the order in
 * which they were first set.
 */
public final class Info implements Freeable, Cloneable {
  private static final InfoLimits LIMITS =
      new InfoLimits(MPI.MAX_INFO_KEY, 1, MPI.MAX_INFO_VAL, /* inBytes= */ false);

  /** It is null in {@link MPI#INFO_NULL}, and after {@link #free}. */
  private volatile @Nullable InfoObject core;

  /** Creates an info with no hints. */
  public Info() {
    this(new InfoObject(LIMITS, Map.of()));
  }

  private Info(@Nullable InfoObject core) {
    this.core = core;
  }

  static Info none() {
    return new Info(null);
  }

  static Info environment() {
    return new Info(InfoObject.environment(LIMITS, ThisRank.WORLD_MODEL, JavaLaunchInfo::amend));
  }

  static Info of(Map<String, String> hints) {
    return new Info(new InfoObject(LIMITS, hints));
  }

  /** Returns a copy of the hints. Null, {@link MPI#INFO_NULL} and a freed info have none. */
  static Map<String, String> hints(@Nullable Info info) {
    InfoObject present = info == null ? null : info.core;
    return present == null ? Map.of() : present.toMap();
  }

  /** Adds a hint, or replaces its value. */
  public synchronized void set(String key, String value) {
    Errors.run(() -> core().set(key, value));
  }

  /** Returns the value of a key, or null. */
  public synchronized @Nullable String get(String key) {
    return Errors.<@Nullable String>get(() -> core().get(key));
  }

  /** Removes a hint, which must be there. */
  public synchronized void delete(String key) {
    Errors.run(() -> core().delete(key));
  }

  /** Returns the number of hints. */
  public synchronized int size() {
    return Errors.get(() -> core().size());
  }

  /** Returns the key at index {@code i}, counted from 0. */
  public synchronized String getKey(int i) {
    return Errors.get(() -> core().key(i));
  }

  /** Does the same as {@link #dup}. */
  @Override
  public Info clone() {
    return dup();
  }

  /** Returns a copy, with the keys in the same order. */
  public synchronized Info dup() {
    return Errors.get(() -> of(core().toMap()));
  }

  /** Frees the info, which becomes null. */
  @Override
  public synchronized void free() {
    Errors.run(() -> core().checkWritable());
    core = null;
  }

  /** Returns whether it is {@link MPI#INFO_NULL}, or was freed. */
  public synchronized boolean isNull() {
    return core == null;
  }

  @Override
  public synchronized String toString() {
    return isNull() ? "MPI.INFO_NULL" : hints(this).toString();
  }

  private InfoObject core() {
    InfoObject present = core;
    if (present == null) {
      throw new CallException(ErrorClass.INFO, "the info is MPI.INFO_NULL, or was freed");
    }
    return present;
  }
}

package dev.muster.attribute;

import org.jspecify.annotations.Nullable;

/**
 * What happens to the attributes of one keyval when their object is duplicated, and when they are
 * deleted. A callback that throws makes the MPI call fail.
 *
 * @param <O> the binding's objects that have attributes
 * @param <V> the binding's values
 */
public interface AttributeCallbacks<O, V> {
  /** The value for a duplicate of the object, or null if the duplicate gets none. */
  @Nullable V copy(O object, int keyval, V value);

  /** Called before a value is deleted or replaced. If it throws, the value stays. */
  void delete(O object, int keyval, V value);
}

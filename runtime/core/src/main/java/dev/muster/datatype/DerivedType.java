package dev.muster.datatype;

import dev.muster.datatype.layout.Layout;
import dev.muster.diagnosis.CallException;
import dev.muster.diagnosis.ErrorClass;
import java.util.Arrays;
import java.util.Objects;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * A datatype that a program built with the constructors of the standard. Freeing it disturbs
 * neither a transfer that uses it nor a type that was made from it.
 */
public final class DerivedType implements Type {
  /** A call of a constructor, which can be repeated with other old types. */
  @FunctionalInterface
  interface Constructor {
    Type call(UnaryOperator<Type> replacement);
  }

  private final Layout layout;
  private final Primitive base;
  private final int depth;
  private volatile String name;
  private volatile boolean committed;
  private volatile boolean freed;
  private volatile boolean ignoresByteOrder;
  private volatile @Nullable Object handle;

  /** It is null in a type that the library built for itself. */
  private volatile @Nullable Constructor constructor;

  private volatile @Nullable Type standsFor;
  private volatile @Nullable Type external32;

  DerivedType(String name, Layout layout, Primitive base, int depth) {
    this.name = name;
    this.layout = layout;
    this.base = base;
    this.depth = depth;
  }

  @Override
  public Layout layout() {
    return layout;
  }

  @Override
  public Primitive base() {
    return base;
  }

  /** How many constructors lie between it and its deepest predefined type. */
  int depth() {
    return depth;
  }

  /** Makes it fit for communication, and returns it. */
  public DerivedType commit() {
    committed = true;
    return this;
  }

  /** Says that its values are in the host's byte order in a {@code ByteBuffer} of any order. */
  public void ignoreByteOrder() {
    ignoresByteOrder = true;
  }

  @Override
  public boolean ignoresByteOrder() {
    return ignoresByteOrder;
  }

  /** Makes it ignore byte order if all of its parts do, and returns it. */
  DerivedType inheritFrom(Type... parts) {
    ignoresByteOrder = Arrays.stream(parts).allMatch(Type::ignoresByteOrder);
    return this;
  }

  /** Records the call that built it, and returns it. */
  DerivedType builtBy(Constructor constructor) {
    this.constructor = constructor;
    return this;
  }

  /** The type that its constructor builds if each old type is replaced. */
  Type rebuild(UnaryOperator<Type> replacement) {
    return Objects.requireNonNull(constructor).call(replacement);
  }

  /** The predefined type of which {@link TypeConstructors#standIn} made it, or null. */
  @Nullable Type standsFor() {
    return standsFor;
  }

  void standFor(Type predefined) {
    standsFor = predefined;
  }

  /** Its form in external32. Threads that race here build equal types, so there is no lock. */
  Type external32() {
    Type known = external32;
    if (known == null) {
      known = rebuild(External32::of);
      external32 = known;
    }
    return known;
  }

  boolean isCommitted() {
    return committed;
  }

  public void free() {
    freed = true;
  }

  public boolean isFreed() {
    return freed;
  }

  /** Sets its name in error messages. */
  public void rename(String name) {
    this.name = name;
  }

  /** The binding's own object for this type, which is passed to a user's operation. */
  public @Nullable Object handle() {
    return handle;
  }

  public void handle(Object handle) {
    this.handle = handle;
  }

  public void checkNotFreed() {
    if (freed) {
      throw new CallException(ErrorClass.TYPE, "datatype " + name + " was freed");
    }
  }

  void checkUsable() {
    checkNotFreed();
    if (!committed) {
      throw new CallException(
          ErrorClass.TYPE, "datatype " + name + " is not committed; call its commit() first");
    }
  }

  @Override
  public String toString() {
    return name;
  }
}

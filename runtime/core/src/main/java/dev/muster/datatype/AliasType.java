package dev.muster.datatype;

import dev.muster.datatype.layout.Layout;

/**
 * The predefined datatypes of C and Fortran that are the same as another in memory, in messages and
 * in reductions, and differ from it only in {@link External32}.
 */
@SuppressWarnings("ImmutableEnumChecker") // a predefined type never changes
public enum AliasType implements Type {
  LONG(Primitive.LONG),
  UNSIGNED_LONG(NativeType.UNSIGNED_LONG),
  LONG_INT(CompoundType.LONG_INT),
  WCHAR(Primitive.INT),
  LOGICAL2(Primitive.SHORT),
  LOGICAL4(Primitive.INT),
  LOGICAL8(Primitive.LONG),
  LOGICAL16(NativeType.INT128);

  private final Type inMemory;

  AliasType(Type inMemory) {
    this.inMemory = inMemory;
  }

  public Type inMemory() {
    return inMemory;
  }

  @Override
  public Layout layout() {
    return inMemory.layout();
  }

  @Override
  public Primitive base() {
    return inMemory.base();
  }
}

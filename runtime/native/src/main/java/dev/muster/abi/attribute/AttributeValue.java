package dev.muster.abi.attribute;

import static java.lang.foreign.ValueLayout.JAVA_LONG;

import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import org.jspecify.annotations.Nullable;

/**
 * The value of an attribute. C sets a pointer and Fortran an integer. When C reads an integer, the
 * standard gives it a pointer to that integer.
 */
final class AttributeValue {
  private final long bits;
  private final boolean integer;

  /** The copy of the integer that C points to. It is freed with this object. */
  private @Nullable MemorySegment copy;

  AttributeValue(long bits, boolean integer) {
    this.bits = bits;
    this.integer = integer;
  }

  long bits() {
    return bits;
  }

  /** Returns a value of the same kind, pointer or integer. */
  AttributeValue withBits(long other) {
    return new AttributeValue(other, integer);
  }

  /** Returns the value as C reads it. */
  synchronized long inC() {
    if (!integer) {
      return bits;
    }
    if (copy == null) {
      copy = Arena.ofAuto().allocate(JAVA_LONG);
    }
    copy.set(JAVA_LONG, 0, bits);
    return copy.address();
  }
}

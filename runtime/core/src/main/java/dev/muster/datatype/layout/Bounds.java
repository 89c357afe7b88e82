package dev.muster.datatype.layout;

/**
 * The bounds of a type map, by the rules of the MPI standard. Arithmetic that overflows throws.
 *
 * @param lower where an element begins
 * @param upper where the next begins
 * @param first the offset of its first byte of data
 * @param end the offset past its last byte of data; {@code first} if it has none
 * @param alignment the size of its widest primitive
 * @param explicit whether {@code lower} and {@code upper} were set by resizing, which overrides the
 *     bounds of any other part of a type that contains it
 */
public record Bounds(
    long lower, long upper, long first, long end, int alignment, boolean explicit) {
  static final Bounds NONE = new Bounds(0, 0, 0, 0, 1, false);

  long extent() {
    return Math.subtractExact(upper, lower);
  }

  private boolean hasData() {
    return end > first;
  }

  /** The bounds of {@code count} copies, {@code stride} apart, from {@code offset} on. */
  Bounds repeated(long offset, long count, long stride) {
    if (count == 0 || !(explicit || hasData())) {
      return NONE;
    }
    long last = Math.addExact(offset, Math.multiplyExact(count - 1, stride));
    long least = Math.min(offset, last);
    long most = Math.max(offset, last);
    return new Bounds(
        Math.addExact(lower, least),
        Math.addExact(upper, most),
        hasData() ? Math.addExact(first, least) : 0,
        hasData() ? Math.addExact(end, most) : 0,
        alignment,
        explicit);
  }

  Bounds union(Bounds other) {
    boolean mine = countsInUnionWith(other);
    boolean theirs = other.countsInUnionWith(this);
    Bounds data = hasData() ? this : other;
    Bounds moreData = other.hasData() ? other : this;
    return new Bounds(
        Math.min(mine ? lower : other.lower, theirs ? other.lower : lower),
        Math.max(mine ? upper : other.upper, theirs ? other.upper : upper),
        Math.min(data.first, moreData.first),
        Math.max(data.end, moreData.end),
        Math.max(alignment, other.alignment),
        explicit || other.explicit);
  }

  /** Explicit bounds override others, and bounds without data do not count. */
  private boolean countsInUnionWith(Bounds other) {
    return explicit || (hasData() && !other.explicit);
  }

  /** Adds the padding that aligns the next element, as a C compiler pads a struct. */
  Bounds padded() {
    long padding = explicit ? 0 : Math.floorMod(-extent(), alignment);
    return new Bounds(lower, Math.addExact(upper, padding), first, end, alignment, explicit);
  }

  public Bounds resized(long lowerBound, long extent) {
    return new Bounds(lowerBound, Math.addExact(lowerBound, extent), first, end, alignment, true);
  }
}

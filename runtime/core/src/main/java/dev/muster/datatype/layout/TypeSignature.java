package dev.muster.datatype.layout;

/**
 * A hash of a type signature, which is the sequence of primitives in a datatype. The hash is a
 * polynomial modulo the prime 2^61 - 1, so that of a concatenation or a repetition follows from
 * those of its parts.
 *
 * @param power the polynomial's variable, raised to the number of primitives
 * @param basicElements their number, in which a complex number counts as one
 */
record TypeSignature(long hash, long power, long basicElements) {
  static final TypeSignature EMPTY = new TypeSignature(0, 1, 0);

  private static final long PRIME = (1L << 61) - 1;
  private static final long VARIABLE = 0x1b87_3593_cc9e_2d51L;

  /** The signature of one basic element that consists of {@code parts} primitives. */
  static TypeSignature of(String primitive, int parts) {
    TypeSignature all = new TypeSignature(primitive.hashCode() & PRIME, VARIABLE, 0).times(parts);
    return new TypeSignature(all.hash, all.power, 1);
  }

  TypeSignature then(TypeSignature next) {
    return new TypeSignature(
        reduce(hash + multiply(power, next.hash)),
        multiply(power, next.power),
        basicElements + next.basicElements);
  }

  TypeSignature times(long count) {
    TypeSignature result = EMPTY;
    TypeSignature doubled = this;
    for (long rest = count; rest > 0; rest >>= 1) {
      if ((rest & 1) != 0) {
        result = result.then(doubled);
      }
      doubled = doubled.then(doubled);
    }
    return result;
  }

  private static long multiply(long a, long b) {
    long low = a * b;
    return reduce((low & PRIME) + (Math.multiplyHigh(a, b) << 3 | low >>> 61));
  }

  private static long reduce(long sum) {
    return sum >= PRIME ? sum - PRIME : sum;
  }
}

package dev.muster.datatype.reduction;

import java.math.BigInteger;

/**
 * A binary floating-point number of unlimited precision, {@code sign * magnitude * 2^exponent}. It
 * does the arithmetic of {@code long double}, which Java lacks.
 *
 * @param sign 1 or -1; or else the number itself, if that is a zero, an infinity or NaN
 */
record BigFloat(double sign, BigInteger magnitude, int exponent) {
  static BigFloat special(double value) {
    return new BigFloat(value, BigInteger.ZERO, 0);
  }

  boolean isFinite() {
    return Double.isFinite(sign);
  }

  BigFloat negated() {
    return new BigFloat(-sign, magnitude, exponent);
  }

  BigFloat times(BigFloat other) {
    return new BigFloat(
        sign * other.sign, magnitude.multiply(other.magnitude), exponent + other.exponent);
  }

  BigFloat plus(BigFloat other) {
    if (!isFinite() || !other.isFinite() || (sign == 0 && other.sign == 0)) {
      return special(sign + other.sign);
    }
    int least = Math.min(exponent, other.exponent);
    BigInteger sum = inUnitsOf(least).add(other.inUnitsOf(least));
    return new BigFloat(sum.signum(), sum.abs(), least);
  }

  private BigInteger inUnitsOf(int power) {
    return (sign < 0 ? magnitude.negate() : magnitude).shiftLeft(exponent - power);
  }
}

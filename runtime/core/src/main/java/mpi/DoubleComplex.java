package mpi;

import java.nio.ByteBuffer;
import java.nio.DoubleBuffer;

/** One {@link MPI#DOUBLE_COMPLEX} in a buffer. An index counts complex numbers. */
public final class DoubleComplex {
  private final DoubleBuffer parts;
  private final int realAt;

  private DoubleComplex(DoubleBuffer parts, int realAt) {
    this.parts = parts;
    this.realAt = realAt;
  }

  /** Returns the first number in a buffer. */
  public static DoubleComplex get(DoubleBuffer buffer) {
    return get(buffer, 0);
  }

  /** Returns one of the numbers in a buffer. */
  public static DoubleComplex get(DoubleBuffer buffer, int index) {
    return new DoubleComplex(buffer, Indices.start(buffer, index, 2));
  }

  /** Returns the first number in an array. */
  public static DoubleComplex get(double[] array) {
    return get(array, 0);
  }

  /** Returns one of the numbers in an array. */
  public static DoubleComplex get(double[] array, int index) {
    return get(DoubleBuffer.wrap(Errors.nonNull("array", array)), index);
  }

  /** Returns the number at a byte buffer's position. */
  public static DoubleComplex get(ByteBuffer buffer) {
    return get(buffer, 0);
  }

  /** Returns one of the numbers from a byte buffer's position on. */
  public static DoubleComplex get(ByteBuffer buffer, int index) {
    return get(Errors.nonNull("buffer", buffer).asDoubleBuffer(), index);
  }

  /** Reads the real part. */
  public double getReal() {
    return parts.get(realAt);
  }

  /** Reads the imaginary part. */
  public double getImag() {
    return parts.get(realAt + 1);
  }

  /** Writes the real part. */
  public void putReal(double real) {
    parts.put(realAt, real);
  }

  /** Writes the imaginary part. */
  public void putImag(double imag) {
    parts.put(realAt + 1, imag);
  }

  /** Returns the buffer from this number on, for sending or receiving it. */
  public DoubleBuffer getBuffer() {
    return realAt == 0 ? parts : MPI.slice(parts, realAt);
  }
}

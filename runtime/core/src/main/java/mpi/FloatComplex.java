package mpi;

import java.nio.ByteBuffer;
import java.nio.FloatBuffer;

/** One {@link MPI#FLOAT_COMPLEX} in a buffer. An index counts complex numbers. */
public final class FloatComplex {
  private final FloatBuffer parts;
  private final int realAt;

  private FloatComplex(FloatBuffer parts, int realAt) {
    this.parts = parts;
    this.realAt = realAt;
  }

  /** Returns the first number in a buffer. */
  public static FloatComplex get(FloatBuffer buffer) {
    return get(buffer, 0);
  }

  /** Returns one of the numbers in a buffer. */
  public static FloatComplex get(FloatBuffer buffer, int index) {
    return new FloatComplex(buffer, Indices.start(buffer, index, 2));
  }

  /** Returns the first number in an array. */
  public static FloatComplex get(float[] array) {
    return get(array, 0);
  }

  /** Returns one of the numbers in an array. */
  public static FloatComplex get(float[] array, int index) {
    return get(FloatBuffer.wrap(Errors.nonNull("array", array)), index);
  }

  /** Returns the number at a byte buffer's position. */
  public static FloatComplex get(ByteBuffer buffer) {
    return get(buffer, 0);
  }

  /** Returns one of the numbers from a byte buffer's position on. */
  public static FloatComplex get(ByteBuffer buffer, int index) {
    return get(Errors.nonNull("buffer", buffer).asFloatBuffer(), index);
  }

  /** Reads the real part. */
  public float getReal() {
    return parts.get(realAt);
  }

  /** Reads the imaginary part. */
  public float getImag() {
    return parts.get(realAt + 1);
  }

  /** Writes the real part. */
  public void putReal(float real) {
    parts.put(realAt, real);
  }

  /** Writes the imaginary part. */
  public void putImag(float imag) {
    parts.put(realAt + 1, imag);
  }

  /** Returns the buffer from this number on, for sending or receiving it. */
  public FloatBuffer getBuffer() {
    return realAt == 0 ? parts : MPI.slice(parts, realAt);
  }
}

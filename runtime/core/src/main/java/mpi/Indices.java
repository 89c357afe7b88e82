package mpi;

import dev.muster.diagnosis.CallException;
import dev.muster.diagnosis.ErrorClass;
import java.nio.Buffer;

/** Checks the sizes and offsets that a program gives for NIO buffers. */
final class Indices {
  private Indices() {}

  /** Returns the size of a new buffer in bytes. */
  static int bytes(int capacity, int elementBytes) {
    return within("capacity", capacity, Integer.MAX_VALUE / elementBytes) * elementBytes;
  }

  /** Returns a buffer, if a slice of it can begin at {@code offset}. */
  static <B extends Buffer> B sliceable(B buf, int offset) {
    within("offset", offset, Errors.nonNull("buf", buf).capacity());
    return buf;
  }

  /**
   * Returns where one of a buffer's records of {@code size} elements begins. That may be the
   * buffer's end.
   */
  static int start(Buffer buffer, int index, int size) {
    int capacity = Errors.nonNull("buffer", buffer).capacity();
    return within("index", index, size <= 0 ? Integer.MAX_VALUE : capacity / size) * size;
  }

  private static int within(String name, int value, int most) {
    if (value < 0 || value > most) {
      throw new MPIException(
          new CallException(
              ErrorClass.ARG, name + " " + value + " is out of range: it is 0 to " + most));
    }
    return value;
  }
}

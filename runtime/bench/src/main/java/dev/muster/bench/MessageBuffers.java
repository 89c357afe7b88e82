package dev.muster.bench;

import java.nio.DoubleBuffer;
import mpi.MPI;

/** What a rank sends from and receives into. Non-blocking calls need the NIO buffers. */
public record MessageBuffers(DoubleBuffer outBuffer, DoubleBuffer inBuffer) {
  public static MessageBuffers allocate(int bytes, boolean direct) {
    int count = bytes / Double.BYTES;
    DoubleBuffer out = direct ? MPI.newDoubleBuffer(count) : DoubleBuffer.allocate(count);
    DoubleBuffer in = direct ? MPI.newDoubleBuffer(count) : DoubleBuffer.allocate(count);
    for (int i = 0; i < count; i++) {
      out.put(i, i);
    }
    return new MessageBuffers(out, in);
  }

  Object out() {
    return outBuffer.hasArray() ? outBuffer.array() : outBuffer;
  }

  Object in() {
    return inBuffer.hasArray() ? inBuffer.array() : inBuffer;
  }
}

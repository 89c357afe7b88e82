package dev.muster.fabric;

import java.io.IOException;

/**
 * The connection over which the roots of two groups exchange what the groups must know of each
 * other, in {@code MPI_Comm_accept} and {@code MPI_Comm_connect}. Its calls block.
 */
public interface RootConnection extends AutoCloseable {
  /** Sends some bytes to the other root, and returns the bytes that it sent. */
  byte[] exchange(byte[] ours) throws IOException;

  @Override
  void close();
}

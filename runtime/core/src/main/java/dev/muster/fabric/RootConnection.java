package dev.muster.fabric;

import java.io.IOException;

/** The line over which the roots of two groups introduce them. Its calls block. */
public interface RootConnection extends AutoCloseable {
  /** Gives the other root some bytes, and returns that one's. */
  byte[] exchange(byte[] ours) throws IOException;

  @Override
  void close();
}

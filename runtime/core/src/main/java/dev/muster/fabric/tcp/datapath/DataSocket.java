package dev.muster.fabric.tcp.datapath;

import dev.muster.memory.Cursor;
import java.io.IOException;

/**
 * A connected socket that carries frames. No call blocks. A read or a write returns how many bytes
 * it has moved, which may be 0, and leaves the position of a cursor as it was.
 */
interface DataSocket {
  /** Whether this thread may now pass the bytes of a cursor to the socket where they lie. */
  boolean canUse(Cursor bytes);

  /** Reads into a range of the staging buffer. It returns -1 at the end of the stream. */
  int read(StagingBuffer staging, int from, int to) throws IOException;

  /** Reads into a cursor that it {@link #canUse}. It returns -1 at the end of the stream. */
  long read(Cursor target, long most) throws IOException;

  /** Writes a range of the staging buffer. */
  int write(StagingBuffer staging, int from, int to) throws IOException;

  /**
   * Writes a range of the staging buffer, and then the rest of a cursor that it {@link #canUse}.
   */
  long write(StagingBuffer staging, int from, int to, Cursor rest) throws IOException;

  /** Sets {@code TCP_NODELAY}. Turning it on sends all that the kernel has held back. */
  void setNoDelay(boolean on);

  /** Sets {@code TCP_QUICKACK}. Turning it on sends an acknowledgement that has been delayed. */
  void setQuickAck(boolean on);
}

package dev.muster.fabric.tcp.datapath;

import dev.muster.memory.Cursor;
import dev.muster.memory.Memory;
import dev.muster.os.Libc;
import java.io.IOException;
import java.lang.ref.Reference;
import org.jspecify.annotations.Nullable;

/**
 * A socket whose descriptor libmuster reads and writes. That runs none of the JDK's code, which is
 * slow until it has been optimised. As no call blocks, an array can be held still for the kernel.
 */
final class NativeSocket implements DataSocket {
  private static final int TCP_NODELAY = 1;
  private static final int TCP_QUICKACK = 12;
  private static final int ECONNRESET = 104;

  private final int descriptor;

  /**
   * Whether the last call found nothing to read. A read locks the socket, which delays a packet
   * that arrives meanwhile. So a rank that is waiting asks {@code poll} first, which takes no lock.
   */
  private boolean isWaiting;

  NativeSocket(int descriptor) {
    this.descriptor = descriptor;
  }

  /** Nothing checks an arena during the call, so no other thread may be able to close it. */
  @Override
  public boolean canUse(Cursor bytes) {
    Memory memory = bytes.memory();
    return !Memory.SANITIZED
        && (memory.isFlat() || (memory.staysOpenInThisCall() && memory.isDirect()));
  }

  @Override
  public int read(StagingBuffer staging, int from, int to) throws IOException {
    return (int) received(recv(descriptor, isWaiting, null, staging.address + from, to - from));
  }

  @Override
  public long read(Cursor target, long most) throws IOException {
    Memory memory = target.memory();
    long length = Math.min(most, target.remaining());
    try {
      return received(
          recv(
              descriptor,
              isWaiting,
              memory.array(),
              memory.locate(target.offset(), length),
              length));
    } finally {
      Reference.reachabilityFence(memory);
    }
  }

  @Override
  public int write(StagingBuffer staging, int from, int to) throws IOException {
    isWaiting = false;
    return (int) moved(send(descriptor, staging.address + from, to - from));
  }

  @Override
  public long write(StagingBuffer staging, int from, int to, Cursor rest) throws IOException {
    isWaiting = false;
    Memory memory = rest.memory();
    long length = rest.remaining();
    long place = memory.locate(rest.offset(), length);
    try {
      return moved(
          sendmsg(descriptor, staging.address + from, to - from, memory.array(), place, length));
    } finally {
      Reference.reachabilityFence(memory);
    }
  }

  @Override
  public void setNoDelay(boolean on) {
    setsockopt(descriptor, TCP_NODELAY, on);
  }

  @Override
  public void setQuickAck(boolean on) {
    setsockopt(descriptor, TCP_QUICKACK, on);
  }

  private long received(long result) throws IOException {
    isWaiting = result == -Libc.EAGAIN;
    return result == 0 ? -1 : moved(result);
  }

  /** Turns the result of a system call into a count. */
  static long moved(long result) throws IOException {
    if (result < 0 && result != -Libc.EAGAIN && result != -Libc.EINTR) {
      throw failure((int) -result);
    }
    return result < 0 ? 0 : result;
  }

  /** A reset is worded as the JDK's channels word it. */
  private static IOException failure(int errno) {
    return new IOException(errno == ECONNRESET ? "Connection reset" : Libc.describe(errno));
  }

  /** The place is an offset into the elements of the array, or with no array an address. */
  private static native long recv(
      int socket, boolean pollsFirst, @Nullable Object array, long place, long length);

  private static native long send(int socket, long address, long length);

  private static native long sendmsg(
      int socket, long header, long headerLength, @Nullable Object array, long place, long length);

  /** It ignores a failure, which the next read or write reports. */
  private static native void setsockopt(int socket, int option, boolean on);
}

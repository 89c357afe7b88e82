package dev.muster.os;

import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.OptionalInt;
import java.util.concurrent.locks.LockSupport;

/**
 * Streams over a descriptor that Java did not open, for which the JDK has no class. It reads and
 * writes native memory through buffers, as a segment's own accessors make the JVM generate classes.
 */
public record InheritedSocket(int descriptor) {
  /** How long to pause before trying again, if the program has made the socket non-blocking. */
  private static final long RETRY_NANOS = 1_000_000;

  private static final int F_SETFD = 2;
  private static final int FD_CLOEXEC = 1;
  private static final int F_GETLK = 5;
  private static final int F_SETLK = 6;
  private static final short F_WRLCK = 1;

  // These describe struct flock.
  private static final int FLOCK_BYTES = 32;
  private static final int L_LEN = 16;
  private static final int L_PID = 24;

  /** What /proc says that a descriptor is, such as {@code socket:[81]}; empty if it is closed. */
  public static String link(int descriptor) {
    try {
      return Files.readSymbolicLink(Path.of("/proc/self/fd/" + descriptor)).toString();
    } catch (IOException closed) {
      return "";
    }
  }

  /**
   * Locks the first byte, as the socket is then this process's. No child inherits the lock.
   *
   * @return the pid of another process that has the lock, if one does
   */
  public OptionalInt lock() {
    try (Arena arena = Arena.ofConfined()) {
      MemorySegment lock = arena.allocate(FLOCK_BYTES, Long.BYTES);
      ByteBuffer fields = lock.asByteBuffer().order(ByteOrder.nativeOrder());
      fields.putShort(0, F_WRLCK).putLong(L_LEN, 1);
      int result = Libc.call("fcntl", descriptor, F_SETLK, lock.address());
      if (result != -Libc.EAGAIN && result != -Libc.EACCES) {
        return OptionalInt.empty();
      }
      Libc.call("fcntl", descriptor, F_GETLK, lock.address());
      return OptionalInt.of(fields.getInt(L_PID));
    }
  }

  /** Keeps the socket from the programs that this process starts. */
  public void closeOnExec() {
    Libc.call("fcntl", descriptor, F_SETFD, FD_CLOEXEC);
  }

  public InputStream input() {
    return new InputStream() {
      @Override
      public int read() throws IOException {
        byte[] one = new byte[1];
        return read(one, 0, 1) < 0 ? -1 : Byte.toUnsignedInt(one[0]);
      }

      @Override
      public int read(byte[] bytes, int offset, int length) throws IOException {
        try (Arena arena = Arena.ofConfined()) {
          MemorySegment buffer = arena.allocate(length);
          int count = call(Syscall.READ, buffer);
          buffer.asByteBuffer().get(bytes, offset, count);
          return count == 0 && length > 0 ? -1 : count;
        }
      }
    };
  }

  public OutputStream output() {
    return new OutputStream() {
      @Override
      public void write(int value) throws IOException {
        write(new byte[] {(byte) value});
      }

      @Override
      public void write(byte[] bytes, int offset, int length) throws IOException {
        try (Arena arena = Arena.ofConfined()) {
          MemorySegment rest = arena.allocate(length);
          rest.asByteBuffer().put(bytes, offset, length);
          while (rest.byteSize() > 0) {
            rest = rest.asSlice(call(Syscall.WRITE, rest));
          }
        }
      }
    };
  }

  private int call(Syscall syscall, MemorySegment buffer) throws IOException {
    long result;
    do {
      result = syscall.call(descriptor, buffer.address(), buffer.byteSize());
      if (result == -Libc.EAGAIN) {
        LockSupport.parkNanos(RETRY_NANOS);
      }
    } while (result == -Libc.EINTR || result == -Libc.EAGAIN);
    if (result < 0) {
      throw new IOException("errno " + -result + " on descriptor " + descriptor);
    }
    return (int) result;
  }
}

package dev.muster.os;

import static java.lang.foreign.ValueLayout.JAVA_BYTE;

import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.util.concurrent.locks.LockSupport;

/** Streams over a descriptor that Java did not open, for which the JDK has no class. */
public record InheritedSocket(int descriptor) {
  private static final int EAGAIN = 11;

  /** How long to pause before trying again, if the program has made the socket non-blocking. */
  private static final long RETRY_NANOS = 1_000_000;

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
          MemorySegment.copy(buffer, JAVA_BYTE, 0, bytes, offset, count);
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
          MemorySegment.copy(bytes, offset, rest, JAVA_BYTE, 0, length);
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
      if (result == -EAGAIN) {
        LockSupport.parkNanos(RETRY_NANOS);
      }
    } while (result == -Libc.EINTR || result == -EAGAIN);
    if (result < 0) {
      throw new IOException("errno " + -result + " on descriptor " + descriptor);
    }
    return (int) result;
  }
}

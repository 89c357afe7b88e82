package dev.muster.launcher.os;

import static dev.muster.launcher.os.NativeBuffers.address;

import dev.muster.os.Libc;
import java.io.File;
import java.nio.ByteBuffer;
import java.util.HashSet;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** A file descriptor that this process owns. It is closed on exec, unless said otherwise. */
public final class Descriptor implements AutoCloseable {
  /** The most that one read or write moves. */
  public static final int CHUNK = 64 * 1024;

  private static final int O_RDWR = 2;
  private static final int O_NONBLOCK = 0x800;
  private static final int O_CLOEXEC = 0x80000;
  private static final int F_DUPFD = 0;
  private static final int F_SETFD = 2;
  private static final int F_SETFL = 4;
  private static final int FD_CLOEXEC = 1;
  private static final int AF_UNIX = 1;
  private static final int SOCK_STREAM = 1;
  private static final ThreadLocal<ByteBuffer> BUFFER =
      ThreadLocal.withInitial(() -> NativeBuffers.lasting(CHUNK));

  private static final ThreadLocal<@Nullable Set<Descriptor>> SCOPE = new ThreadLocal<>();

  private int number;

  /** The two ends of a channel to a child. This process's end never blocks. */
  public record Pair(Descriptor ours, Descriptor theirs) {}

  private Descriptor(int number) {
    this.number = number;
  }

  static Descriptor opened(int number) {
    Descriptor descriptor = new Descriptor(number);
    Set<Descriptor> scope = SCOPE.get();
    if (scope != null) {
      scope.add(descriptor);
    }
    return descriptor;
  }

  /** Runs a task, and then closes the descriptors that its thread has opened and left open. */
  public static void closingAfter(Runnable task) {
    Set<Descriptor> scope = new HashSet<>();
    SCOPE.set(scope);
    try {
      task.run();
    } finally {
      SCOPE.remove();
      scope.forEach(Descriptor::close);
    }
  }

  public static Pair pipeFromChild() {
    return pipe(0);
  }

  public static Pair pipeToChild() {
    return pipe(1);
  }

  private static Pair pipe(int ourEnd) {
    ByteBuffer ends = BUFFER.get();
    Libc.check("pipe2", address(ends), O_CLOEXEC);
    return pair(ends, ourEnd);
  }

  /** A socket pair. The child inherits its end, under a number that shell scripts leave alone. */
  public static Pair socketToChild() {
    ByteBuffer ends = BUFFER.get();
    Libc.check("socketpair", AF_UNIX, SOCK_STREAM | O_CLOEXEC, 0, address(ends));
    Pair pair = pair(ends, 0);
    try (Descriptor low = pair.theirs) {
      return new Pair(pair.ours, opened(Libc.check("fcntl", low.number, F_DUPFD, 20)));
    }
  }

  /** This process's stdin, stdout or stderr, which is not to be closed. */
  public static Descriptor standard(int number) {
    return new Descriptor(number);
  }

  private static Pair pair(ByteBuffer ends, int ourEnd) {
    int ours = ends.getInt(4 * ourEnd);
    Libc.check("fcntl", ours, F_SETFL, O_NONBLOCK);
    return new Pair(opened(ours), opened(ends.getInt(4 * (1 - ourEnd))));
  }

  public static Descriptor devNull() {
    try (NativeBuffers memory = new NativeBuffers()) {
      return opened(Libc.check("open", memory.string("/dev/null"), O_RDWR | O_CLOEXEC));
    }
  }

  static Descriptor eventCounter() {
    return new Descriptor(Libc.check("eventfd", 0, O_CLOEXEC | O_NONBLOCK));
  }

  /**
   * Keeps children from inheriting the JVM's files and sockets. The posix_spawn of glibc 2.17 has
   * no action that closes them all.
   */
  public static void closeAllOnExec() {
    for (String name : Objects.requireNonNull(new File("/proc/self/fd").list(), "no /proc")) {
      int number = Integer.parseInt(name);
      if (number > 2) {
        Libc.call("fcntl", number, F_SETFD, FD_CLOEXEC);
      }
    }
  }

  public static boolean stdinIsTerminal() {
    return Libc.call("isatty", 0) == 1;
  }

  public int number() {
    return number;
  }

  public boolean isOpen() {
    return number >= 0;
  }

  /** Reads what is there, which may be nothing. Null means the end of the stream. */
  public byte @Nullable [] read() {
    ByteBuffer buffer = BUFFER.get();
    int count = Libc.call("read", number, address(buffer), CHUNK);
    if (count <= 0) {
      return isTransient(count) ? new byte[0] : null;
    }
    byte[] bytes = new byte[count];
    buffer.get(0, bytes);
    return bytes;
  }

  /** Writes what fits, and returns how much that was, or -1 if nobody reads any more. */
  public int write(byte[] bytes, int offset) {
    ByteBuffer buffer = BUFFER.get();
    int length = Math.min(bytes.length - offset, CHUNK);
    buffer.put(0, bytes, offset, length);
    int count = Libc.call("write", number, address(buffer), length);
    return isTransient(count) ? 0 : Math.max(count, -1);
  }

  private static boolean isTransient(int result) {
    return result == -Libc.EAGAIN || result == -Libc.EINTR;
  }

  @Override
  public void close() {
    if (isOpen()) {
      Libc.call("close", number);
      number = -1;
      Set<Descriptor> scope = SCOPE.get();
      if (scope != null) {
        scope.remove(this);
      }
    }
  }
}

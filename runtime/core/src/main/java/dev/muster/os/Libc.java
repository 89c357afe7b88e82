package dev.muster.os;

import static java.lang.foreign.ValueLayout.JAVA_INT;
import static java.lang.foreign.ValueLayout.JAVA_LONG;

import java.lang.foreign.Arena;
import java.lang.foreign.FunctionDescriptor;
import java.lang.foreign.Linker;
import java.lang.foreign.MemorySegment;
import java.lang.invoke.MethodHandle;
import java.util.Arrays;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;

/**
 * Calls the C library by a function's name. Use no function that is newer than glibc 2.17.
 *
 * <p>The JVM takes tens of milliseconds to link each new signature, which every job would pay at
 * its start. 64-bit Linux passes integers and pointers alike, also to a variadic function, and a
 * function ignores the arguments that it does not have. So one signature, of seven longs, serves
 * all. A function is looked up when it is first called.
 */
public final class Libc {
  public static final int ENOENT = 2;
  public static final int EINTR = 4;
  public static final int ENOEXEC = 8;
  public static final int EAGAIN = 11;
  public static final int EACCES = 13;
  static final int ETIMEDOUT = 110;

  private static final int ARGUMENTS = 6;
  private static final MethodHandle DOWNCALL =
      Linker.nativeLinker()
          .downcallHandle(
              FunctionDescriptor.of(
                  JAVA_LONG, JAVA_LONG, JAVA_LONG, JAVA_LONG, JAVA_LONG, JAVA_LONG, JAVA_LONG,
                  JAVA_LONG),
              Linker.Option.firstVariadicArg(1),
              Linker.Option.captureCallState("errno"));
  private static final MemorySegment SYSCALL = find("syscall");
  private static final Map<String, MemorySegment> FUNCTIONS = new ConcurrentHashMap<>();
  private static final ThreadLocal<MemorySegment> ERRNO =
      ThreadLocal.withInitial(() -> Arena.ofAuto().allocate(Linker.Option.captureStateLayout()));

  private Libc() {}

  /** Calls a function whose result fits an int. A result of -1 becomes minus the errno. */
  public static int call(String function, long... arguments) {
    int result = (int) callForPointer(function, arguments);
    return result == -1 ? -ERRNO.get().get(JAVA_INT, 0) : result;
  }

  /** Calls a function that returns -1 when it fails, and returns its result. */
  public static int check(String function, long... arguments) {
    int result = call(function, arguments);
    if (result < 0) {
      throw new OsException(-result);
    }
    return result;
  }

  /** Calls a function that returns an error number, or 0, as those of posix_spawn do. */
  public static void checkReturned(String function, long... arguments) {
    int error = call(function, arguments);
    if (error != 0) {
      throw new OsException(error);
    }
  }

  /** Calls a function that returns a pointer. */
  public static long callForPointer(String function, long... arguments) {
    MemorySegment address = FUNCTIONS.computeIfAbsent(function, Libc::find);
    long[] a = Arrays.copyOf(arguments, ARGUMENTS);
    return invoke(address, ERRNO.get(), a[0], a[1], a[2], a[3], a[4], a[5]);
  }

  /** The text of {@code strerror}. */
  public static String describe(int errno) {
    return MemorySegment.ofAddress(callForPointer("strerror", errno))
        .reinterpret(1024)
        .getString(0);
  }

  /** Calls {@code syscall(2)} without allocating. Returns the result, or minus the errno. */
  static long syscall(long number, long a, long b, long c, long d, long e) {
    MemorySegment errno = ERRNO.get();
    long result = invoke(SYSCALL, errno, number, a, b, c, d, e);
    return result < 0 ? -errno.get(JAVA_INT, 0) : result;
  }

  /** The last argument is the sixth of a system call, which is 0 in all that Muster makes. */
  private static long invoke(
      MemorySegment function, MemorySegment errno, long a, long b, long c, long d, long e, long f) {
    try {
      return (long) DOWNCALL.invokeExact(function, errno, a, b, c, d, e, f, 0L);
    } catch (RuntimeException | Error unchecked) {
      throw unchecked;
    } catch (Throwable impossible) {
      throw new AssertionError(impossible);
    }
  }

  private static MemorySegment find(String function) {
    return Linker.nativeLinker().defaultLookup().findOrThrow(function);
  }
}

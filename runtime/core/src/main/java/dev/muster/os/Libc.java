package dev.muster.os;

import java.lang.foreign.MemorySegment;
import java.util.Arrays;
import java.util.Map;
import java.util.NoSuchElementException;
import java.util.concurrent.ConcurrentHashMap;

/**
 * Calls the C library by a function's name. Use no function that is newer than glibc 2.17.
 *
 * <p>A function is looked up when it is first called. Its arguments must be integers or pointers.
 */
public final class Libc {
  public static final int ENOENT = 2;
  public static final int EINTR = 4;
  public static final int ENOEXEC = 8;
  public static final int EAGAIN = 11;
  public static final int EACCES = 13;
  static final int ETIMEDOUT = 110;

  private static final int ARGUMENTS = 6;
  private static final Map<String, Long> FUNCTIONS = new ConcurrentHashMap<>();

  private Libc() {}

  /** Calls a function whose result fits an int. A result of -1 becomes minus the errno. */
  public static int call(String function, long... arguments) {
    long[] a = Arrays.copyOf(arguments, ARGUMENTS);
    return Libmuster.IS_LOADED
        ? Libmuster.callForInt(find(function), a[0], a[1], a[2], a[3], a[4], a[5])
        : LinkedLibc.callForInt(find(function), a);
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
    long[] a = Arrays.copyOf(arguments, ARGUMENTS);
    return Libmuster.IS_LOADED
        ? Libmuster.call(find(function), a[0], a[1], a[2], a[3], a[4], a[5], 0, 0, 0)
        : LinkedLibc.call(find(function), a);
  }

  /** The text of {@code strerror}. */
  public static String describe(int errno) {
    return MemorySegment.ofAddress(callForPointer("strerror", errno))
        .reinterpret(1024)
        .getString(0);
  }

  /** Calls {@code syscall(2)} without allocating. Returns the result, or minus the errno. */
  static long syscall(long number, long a, long b, long c, long d, long e) {
    return Libmuster.IS_LOADED
        ? Libmuster.syscall(number, a, b, c, d, e)
        : LinkedLibc.syscall(number, a, b, c, d, e);
  }

  private static long find(String function) {
    long address =
        FUNCTIONS.computeIfAbsent(
            function, name -> Libmuster.IS_LOADED ? Libmuster.find(name) : LinkedLibc.find(name));
    if (address == 0) {
      throw new NoSuchElementException("the C library has no function " + function);
    }
    return address;
  }
}

package dev.muster.os;

import static java.lang.foreign.ValueLayout.JAVA_INT;
import static java.lang.foreign.ValueLayout.JAVA_LONG;

import java.lang.foreign.Arena;
import java.lang.foreign.FunctionDescriptor;
import java.lang.foreign.Linker;
import java.lang.foreign.MemorySegment;
import java.lang.invoke.MethodHandle;

/**
 * Calls the C library through the JDK's linker, where there is no {@link Libmuster}.
 *
 * <p>The JVM takes tens of milliseconds to link each new signature. 64-bit Linux passes integers
 * and pointers alike, also to a variadic function, and a function ignores the arguments that it
 * does not have. So one signature, of seven longs, serves all.
 */
@SuppressWarnings("restricted")
final class LinkedLibc {
  private static final MethodHandle DOWNCALL =
      Linker.nativeLinker()
          .downcallHandle(
              FunctionDescriptor.of(
                  JAVA_LONG, JAVA_LONG, JAVA_LONG, JAVA_LONG, JAVA_LONG, JAVA_LONG, JAVA_LONG,
                  JAVA_LONG),
              Linker.Option.firstVariadicArg(1),
              Linker.Option.captureCallState("errno"));

  private static final MemorySegment SYSCALL = MemorySegment.ofAddress(find("syscall"));
  private static final ThreadLocal<MemorySegment> ERRNO =
      ThreadLocal.withInitial(() -> Arena.ofAuto().allocate(Linker.Option.captureStateLayout()));

  private LinkedLibc() {}

  /** Returns the address of a function, or 0. */
  static long find(String function) {
    return Linker.nativeLinker()
        .defaultLookup()
        .find(function)
        .orElse(MemorySegment.NULL)
        .address();
  }

  static int callForInt(long function, long[] arguments) {
    int result = (int) call(function, arguments);
    return result == -1 ? -ERRNO.get().get(JAVA_INT, 0) : result;
  }

  static long call(long function, long[] a) {
    return invoke(
        MemorySegment.ofAddress(function), ERRNO.get(), a[0], a[1], a[2], a[3], a[4], a[5]);
  }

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
}

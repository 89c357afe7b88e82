package dev.muster.os;

import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.lang.foreign.ValueLayout;

/**
 * The futex system call, by which a process sleeps on an int in shared memory until another wakes
 * it.
 */
public final class Futex {
  private static final int WAIT = 0;
  private static final int WAKE = 1;

  /** A {@code timespec} of 1 ms. */
  private static final MemorySegment ONE_MILLISECOND =
      Arena.global().allocateFrom(ValueLayout.JAVA_LONG, 0, 1_000_000);

  private Futex() {}

  /**
   * Sleeps until woken or for a time, unless the int is not {@code expected}. It may return
   * spuriously.
   */
  public static void await(long address, int expected, long maxNanos) {
    try (Arena arena = Arena.ofConfined()) {
      MemorySegment timespec =
          arena.allocateFrom(
              ValueLayout.JAVA_LONG, maxNanos / 1_000_000_000, maxNanos % 1_000_000_000);
      Syscall.FUTEX.call(address, WAIT, expected, timespec.address(), 0);
    }
  }

  /** Sleeps as {@link #await} does, for a millisecond at most. Returns true if it timed out. */
  public static boolean awaitBriefly(long address, int expected) {
    return Syscall.FUTEX.call(address, WAIT, expected, ONE_MILLISECOND.address(), 0)
        == -Libc.ETIMEDOUT;
  }

  public static void wake(long address) {
    Syscall.FUTEX.call(address, WAKE, 1);
  }
}

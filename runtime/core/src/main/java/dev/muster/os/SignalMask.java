package dev.muster.os;

import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.nio.ByteOrder;

/** The calling thread's blocked signals, which the threads that it starts inherit. */
public final class SignalMask {
  private static final int SIG_BLOCK = 0;
  private static final int SIG_SETMASK = 2;
  private static final int SIGSET_BYTES = 128;

  /** SIGILL, SIGTRAP, SIGBUS, SIGFPE and SIGSEGV, which Java code may raise. */
  private static final long FAULTS = 1 << 3 | 1 << 4 | 1 << 6 | 1 << 7 | 1 << 10;

  private SignalMask() {}

  /** Runs an action with every signal blocked but those of faults. */
  public static void whileBlocked(Runnable action) {
    try (Arena arena = Arena.ofConfined()) {
      MemorySegment blocked = arena.allocate(SIGSET_BYTES, Long.BYTES);
      MemorySegment before = arena.allocate(SIGSET_BYTES, Long.BYTES);
      blocked.asByteBuffer().order(ByteOrder.nativeOrder()).putLong(0, ~FAULTS);
      Libc.check("sigprocmask", SIG_BLOCK, blocked.address(), before.address());
      try {
        action.run();
      } finally {
        Libc.check("sigprocmask", SIG_SETMASK, before.address(), 0);
      }
    }
  }
}

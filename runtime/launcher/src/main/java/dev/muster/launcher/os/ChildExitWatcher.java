package dev.muster.launcher.os;

import dev.muster.os.Libc;
import java.lang.foreign.Arena;
import java.util.concurrent.Executor;
import java.util.concurrent.Semaphore;
import java.util.concurrent.locks.LockSupport;

/**
 * Notices that a child process has ended, and leaves the reaping to an executor. It waits on a
 * thread of its own, because the JDK's process classes remove any handler of SIGCHLD when they are
 * first used.
 */
public final class ChildExitWatcher implements AutoCloseable {
  private static final int P_ALL = 0;
  private static final int WEXITED = 4;
  private static final int WNOWAIT = 0x1000000;
  private static final int SIG_DFL = 0;
  private static final int SIGINFO_BYTES = 128;

  /**
   * How often it looks again while there is no child. A container's first process can inherit an
   * orphan at any time.
   */
  private static final long CHILDLESS_NANOS = 200_000_000;

  private final Semaphore reaped = new Semaphore(0);
  private final Thread thread;
  private volatile boolean closed;

  /** Starts watching. The action must reap all children that have ended. */
  public ChildExitWatcher(Executor executor, Runnable reap) {
    // If the parent process left SIGCHLD ignored, the kernel would discard every exit status.
    Libc.call("signal", Signal.CHLD.number(), SIG_DFL);
    thread = Thread.ofPlatform().name("children").daemon().start(() -> watch(executor, reap));
  }

  /** Call this after starting a child, in case there was none to wait for. */
  public void wake() {
    LockSupport.unpark(thread);
  }

  /** Ends the thread, at the latest when the next child ends. */
  @Override
  public void close() {
    closed = true;
    reaped.release();
    wake();
  }

  private void watch(Executor executor, Runnable reap) {
    try (Arena arena = Arena.ofConfined()) {
      long info = arena.allocate(SIGINFO_BYTES, 8).address();
      while (!closed) {
        if (Libc.call("waitid", P_ALL, 0, info, WEXITED | WNOWAIT) < 0) {
          LockSupport.parkNanos(CHILDLESS_NANOS);
        } else {
          executor.execute(
              () -> {
                reap.run();
                reaped.release();
              });
          reaped.acquireUninterruptibly();
        }
      }
    }
  }
}

package dev.muster.launcher.os;

import dev.muster.os.Libc;
import java.util.concurrent.Executor;
import java.util.concurrent.Semaphore;
import java.util.concurrent.locks.LockSupport;

/**
 * Notices that a child process has ended, and leaves the reaping to an executor. It waits on a
 * thread of its own, because the JDK's process classes remove any handler of SIGCHLD when they are
 * first used.
 */
public final class ChildExitWatcher implements AutoCloseable {
  private static final int SIG_DFL = 0;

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
    while (!closed) {
      if (!Processes.awaitChildExit()) {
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

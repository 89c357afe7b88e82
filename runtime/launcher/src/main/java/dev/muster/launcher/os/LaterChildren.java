package dev.muster.launcher.os;

import java.time.Duration;
import java.util.List;

/**
 * The children that this process gets from now on. It adopts orphans, so every later descendant
 * becomes one of them once its parent has been killed.
 */
public final class LaterChildren {
  /** A process that is still there by then sleeps in the kernel, and will never run again. */
  private static final Duration KILL_TIMEOUT = Duration.ofSeconds(2);

  private static final int POLL_MILLIS = 5;

  private final List<ProcessHandle> earlier = ProcessHandle.current().children().toList();

  public LaterChildren() {
    Processes.adoptOrphans();
  }

  /**
   * Kills them and their descendants, and waits until they are gone.
   *
   * @param reap collects the children that have ended, unless another thread does
   */
  public void kill(Runnable reap) throws InterruptedException {
    long deadline = System.nanoTime() + KILL_TIMEOUT.toNanos();
    while (System.nanoTime() - deadline < 0) {
      reap.run();
      List<ProcessHandle> left =
          ProcessHandle.current().children().filter(child -> !earlier.contains(child)).toList();
      if (left.isEmpty()) {
        return;
      }
      left.forEach(ProcessHandle::destroyForcibly);
      Thread.sleep(POLL_MILLIS);
    }
  }
}

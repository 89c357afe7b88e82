package dev.muster.engine.progress;

import dev.muster.diagnosis.CallSiteLocator;
import dev.muster.diagnosis.RankEvent.Activity;
import dev.muster.engine.operation.WaitCondition;
import dev.muster.engine.operation.WaitDescription;
import dev.muster.fabric.Doorbell;
import java.time.Duration;
import java.util.concurrent.ArrayBlockingQueue;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/**
 * Lets other threads find out what a rank waits for. The waiting thread describes its own wait, on
 * request, when it is about to sleep. So nothing reads the engine's state from outside, and a busy
 * rank pays nothing.
 */
public final class WaitMonitor {
  private static final long BUSY = Long.MIN_VALUE;

  /** Longer than any {@link IdleStrategy}: a rank that has not answered by then is not waiting. */
  private static final long BUSY_AFTER_MILLIS = 100;

  /** For a rank that is known to sleep, and only needs a CPU to answer. */
  private static final long WAKE_MILLIS = 2_000;

  private final Doorbell doorbell;
  private final CallSiteLocator locator;
  private final Thread mainThread = Thread.currentThread();
  private volatile long idleSince = BUSY;
  private volatile @Nullable BlockingQueue<Activity> pendingRequest;

  WaitMonitor(Doorbell doorbell, CallSiteLocator locator) {
    this.locator = locator;
    this.doorbell = doorbell;
  }

  /**
   * Identifies the rank's present sleep by the time when it began. The value stays the same until
   * the rank makes progress.
   */
  public long idleSince() {
    return idleSince;
  }

  /** How long ago a value of {@link #idleSince()} was, or zero if the rank was busy. */
  public static Duration idle(long since) {
    return since == BUSY ? Duration.ZERO : Duration.ofNanos(System.nanoTime() - since);
  }

  /**
   * Asks what the rank waits for. If it is not waiting, this tells where the thread that started it
   * is.
   */
  public synchronized Activity activity() throws InterruptedException {
    BlockingQueue<Activity> answers = new ArrayBlockingQueue<>(1);
    pendingRequest = answers;
    doorbell.ring();
    Activity answer = answers.poll(BUSY_AFTER_MILLIS, TimeUnit.MILLISECONDS);
    if (answer == null && idleSince != BUSY) {
      answer = answers.poll(WAKE_MILLIS, TimeUnit.MILLISECONDS);
    }
    pendingRequest = null;
    return answer == null
        ? new WaitDescription().toReport(locator.locate(mainThread), Duration.ZERO)
        : answer;
  }

  /** Called with the doorbell armed, so that a request which comes after this wakes the rank. */
  void beforeSleep(WaitCondition condition, Thread waiting, long since) {
    idleSince = since;
    BlockingQueue<Activity> answers = pendingRequest;
    if (answers != null && answers.isEmpty()) {
      WaitDescription description = new WaitDescription();
      condition.describe(description);
      answers.add(description.toReport(locator.locate(waiting), idle(since)));
    }
  }

  void markBusy() {
    idleSince = BUSY;
  }
}

package dev.muster.rank;

import dev.muster.context.PeerLocations;
import dev.muster.diagnosis.RankEvent;
import dev.muster.diagnosis.RankEvent.Activity;
import dev.muster.diagnosis.RankObserver;
import dev.muster.engine.progress.WaitMonitor;
import dev.muster.os.Stopwatch;
import java.time.Duration;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;

/**
 * Tells the agent when the rank has stalled, and answers its queries about what the rank is doing.
 * Each of the two jobs has a thread, which mostly sleeps.
 */
final class StallReporter implements AutoCloseable {
  private static final long SAMPLE_PERIOD_MILLIS = 500;

  private final WaitMonitor waitMonitor;
  private final PeerLocations peers;
  private final RankObserver observer;
  private volatile Duration limit;
  private final Thread timer;
  private final CountDownLatch closed = new CountDownLatch(1);

  /** A wait that lasts for {@code limit} is a stall. With a limit of zero, no wait is. */
  StallReporter(
      WaitMonitor waitMonitor, PeerLocations peers, RankObserver observer, Duration limit) {
    this.waitMonitor = waitMonitor;
    this.peers = peers;
    this.observer = observer;
    this.limit = limit;
    this.timer = Thread.ofPlatform().daemon().name("muster-stall").unstarted(this::watch);
  }

  void start() {
    setLimit(limit);
    Thread.ofPlatform().daemon().name("muster-where").start(this::answerQueries);
  }

  /** Changes the limit, also for a wait that is under way. */
  synchronized void setLimit(Duration limit) {
    this.limit = limit;
    if (limit.isPositive() && timer.getState() == Thread.State.NEW && closed.getCount() > 0) {
      timer.start();
    }
  }

  private void watch() {
    try {
      while (true) {
        long since = waitMonitor.idleSince();
        // The time for which the job is suspended is no part of a stall.
        Stopwatch waited = new Stopwatch();
        do {
          pause();
        } while (waitMonitor.idleSince() == since && (limit.isZero() || !waited.hasReached(limit)));
        if (waitMonitor.idleSince() == since && WaitMonitor.idle(since).isPositive()) {
          followStall(since);
        }
      }
    } catch (InterruptedException stopped) {
      Thread.currentThread().interrupt();
    }
  }

  /**
   * Reports the wait that began at {@code since}, and then its end. The start time identifies the
   * wait, since the rank may move on and stall again between two samples.
   */
  private void followStall(long since) throws InterruptedException {
    Activity activity = peers.withRemoteNames(waitMonitor.activity());
    if (!activity.awaited().isEmpty() && waitMonitor.idleSince() == since) {
      observer.send(new RankEvent.Stalled(activity));
      while (waitMonitor.idleSince() == since) {
        pause();
      }
      observer.send(new RankEvent.Resumed());
    }
  }

  /** Thread.sleep would load a class that no start-up cache can hold. */
  private void pause() throws InterruptedException {
    if (closed.await(SAMPLE_PERIOD_MILLIS, TimeUnit.MILLISECONDS)) {
      throw new InterruptedException();
    }
  }

  private void answerQueries() {
    try {
      while (observer.awaitActivityQuery()) {
        observer.send(peers.withRemoteNames(waitMonitor.activity()));
      }
    } catch (InterruptedException byTheProgram) {
      Thread.currentThread().interrupt();
    }
  }

  /**
   * Stops both threads. That also saves the 300 ms that the JVM waits at exit for a thread in a
   * system call.
   */
  @Override
  public synchronized void close() {
    if (closed.getCount() > 0) {
      closed.countDown();
      observer.stopQueries();
    }
  }
}

package dev.muster.comm;

import dev.muster.diagnosis.Observer;
import dev.muster.diagnosis.RankNews;
import dev.muster.diagnosis.RankNews.Whereabouts;
import dev.muster.engine.progress.WaitMonitor;
import dev.muster.os.Stopwatch;
import java.time.Duration;

/** Two threads that mostly sleep: one tells of a stall, and one answers where the rank is. */
final class StallWatch implements AutoCloseable {
  private static final Duration LOOK = Duration.ofMillis(500);

  private final WaitMonitor waitMonitor;
  private final Roster roster;
  private final Observer observer;
  private final Duration limit;
  private final Thread timer;

  /** A limit of zero means that no wait is a stall. */
  StallWatch(WaitMonitor waitMonitor, Roster roster, Observer observer, Duration limit) {
    this.waitMonitor = waitMonitor;
    this.roster = roster;
    this.observer = observer;
    this.limit = limit;
    this.timer = Thread.ofPlatform().daemon().name("muster-stall").unstarted(this::watch);
  }

  void start() {
    if (limit.isPositive()) {
      timer.start();
    }
    Thread.ofPlatform().daemon().name("muster-where").start(this::answer);
  }

  private void watch() {
    try {
      while (true) {
        long since = waitMonitor.idleSince();
        // The time for which the job is suspended is no part of a stall.
        Stopwatch waited = new Stopwatch();
        do {
          Thread.sleep(LOOK);
        } while (waitMonitor.idleSince() == since && !waited.hasReached(limit));
        if (waitMonitor.idleSince() == since && WaitMonitor.idle(since).isPositive()) {
          followStall(since);
        }
      }
    } catch (InterruptedException closed) {
      Thread.currentThread().interrupt();
    }
  }

  /** Follows one sleep, since a rank may move and stall again between two looks at it. */
  private void followStall(long since) throws InterruptedException {
    Whereabouts whereabouts = roster.withNames(waitMonitor.whereabouts());
    if (!whereabouts.awaited().isEmpty() && waitMonitor.idleSince() == since) {
      observer.tell(new RankNews.Stalled(whereabouts));
      while (waitMonitor.idleSince() == since) {
        Thread.sleep(LOOK);
      }
      observer.tell(new RankNews.Resumed());
    }
  }

  private void answer() {
    try {
      while (observer.awaitQuestion()) {
        observer.tell(roster.withNames(waitMonitor.whereabouts()));
      }
    } catch (InterruptedException byTheProgram) {
      Thread.currentThread().interrupt();
    }
  }

  /** Also spares the JVM the 300 ms that it waits at exit for a thread in a system call. */
  @Override
  public void close() {
    timer.interrupt();
    observer.hangUp();
  }
}

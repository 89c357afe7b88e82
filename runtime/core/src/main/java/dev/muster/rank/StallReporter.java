package dev.muster.rank;

import dev.muster.context.PeerLocations;
import dev.muster.diagnosis.RankEvent;
import dev.muster.diagnosis.RankEvent.Activity;
import dev.muster.diagnosis.RankObserver;
import dev.muster.engine.progress.WaitMonitor;
import dev.muster.os.Stopwatch;
import java.time.Duration;

/** Two threads that mostly sleep: one tells of a stall, and one answers where the rank is. */
final class StallReporter implements AutoCloseable {
  private static final Duration LOOK = Duration.ofMillis(500);

  private final WaitMonitor waitMonitor;
  private final PeerLocations peers;
  private final RankObserver observer;
  private final Duration limit;
  private final Thread timer;

  /** A limit of zero means that no wait is a stall. */
  StallReporter(
      WaitMonitor waitMonitor, PeerLocations peers, RankObserver observer, Duration limit) {
    this.waitMonitor = waitMonitor;
    this.peers = peers;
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
    Activity whereabouts = peers.withRemoteNames(waitMonitor.whereabouts());
    if (!whereabouts.awaited().isEmpty() && waitMonitor.idleSince() == since) {
      observer.send(new RankEvent.Stalled(whereabouts));
      while (waitMonitor.idleSince() == since) {
        Thread.sleep(LOOK);
      }
      observer.send(new RankEvent.Resumed());
    }
  }

  private void answer() {
    try {
      while (observer.awaitActivityQuery()) {
        observer.send(peers.withRemoteNames(waitMonitor.whereabouts()));
      }
    } catch (InterruptedException byTheProgram) {
      Thread.currentThread().interrupt();
    }
  }

  /** Also spares the JVM the 300 ms that it waits at exit for a thread in a system call. */
  @Override
  public void close() {
    timer.interrupt();
    observer.stopQueries();
  }
}

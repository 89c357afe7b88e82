package dev.muster.testing;

import dev.muster.diagnosis.RankEvent;
import dev.muster.diagnosis.RankObserver;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.Semaphore;
import java.util.function.Consumer;

/** The agent of one rank of a {@link TestJob}. */
public final class TestAgent implements RankObserver {
  public final BlockingQueue<RankEvent> events = new LinkedBlockingQueue<>();

  /** Runs on the thread that has reported a stall, so a test can hold that thread back. */
  public volatile Consumer<RankEvent.Activity> afterStall = _ -> {};

  private final Semaphore queries = new Semaphore(0);
  private volatile boolean stopped;

  /** Waits for the next event of a kind, and drops those before it. */
  public <N extends RankEvent> N next(Class<N> kind) throws InterruptedException {
    while (true) {
      RankEvent next = events.take();
      if (kind.isInstance(next)) {
        return kind.cast(next);
      }
    }
  }

  public RankEvent.Activity ask() throws InterruptedException {
    queries.release();
    return next(RankEvent.Activity.class);
  }

  @Override
  public void send(RankEvent event) {
    events.add(RankEvent.decode(event.encode()).orElseThrow());
    if (event instanceof RankEvent.Stalled stalled) {
      afterStall.accept(stalled.activity());
    }
  }

  @Override
  public boolean awaitActivityQuery() {
    queries.acquireUninterruptibly();
    return !stopped;
  }

  @Override
  public void stopQueries() {
    stopped = true;
    queries.release();
  }
}

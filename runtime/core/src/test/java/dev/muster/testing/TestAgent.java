package dev.muster.testing;

import dev.muster.diagnosis.RankEvent;
import dev.muster.diagnosis.RankObserver;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.Semaphore;
import java.util.function.Consumer;

/** The agent of one rank of a {@link TestJob}. */
public final class TestAgent implements RankObserver {
  public final BlockingQueue<RankEvent> news = new LinkedBlockingQueue<>();

  /** Runs on the thread that has told of a stall, so a test can hold that thread back. */
  public volatile Consumer<RankEvent.Activity> afterStall = _ -> {};

  private final Semaphore questions = new Semaphore(0);
  private volatile boolean hungUp;

  /** Waits for the next news of a kind, and drops those before it. */
  public <N extends RankEvent> N next(Class<N> kind) throws InterruptedException {
    while (true) {
      RankEvent next = news.take();
      if (kind.isInstance(next)) {
        return kind.cast(next);
      }
    }
  }

  public RankEvent.Activity ask() throws InterruptedException {
    questions.release();
    return next(RankEvent.Activity.class);
  }

  @Override
  public void send(RankEvent told) {
    news.add(RankEvent.decode(told.encode()).orElseThrow());
    if (told instanceof RankEvent.Stalled stalled) {
      afterStall.accept(stalled.activity());
    }
  }

  @Override
  public boolean awaitActivityQuery() {
    questions.acquireUninterruptibly();
    return !hungUp;
  }

  @Override
  public void stopQueries() {
    hungUp = true;
    questions.release();
  }
}

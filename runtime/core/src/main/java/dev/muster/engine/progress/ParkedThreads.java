package dev.muster.engine.progress;

import dev.muster.engine.operation.WaitCondition;
import dev.muster.engine.protocol.CompletionListener;
import dev.muster.engine.protocol.Transfer;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.SequencedSet;
import java.util.concurrent.locks.Lock;

/**
 * The threads that are parked in the engine. A transfer wakes the thread that waits for it, so a
 * message costs the same however many threads wait for others. Every method needs the lock.
 */
final class ParkedThreads {
  private final Lock lock;
  private final SequencedSet<ParkedThread> all = new LinkedHashSet<>();

  /** The threads whose conditions have no listener, and so must be tested after each step. */
  private final List<ParkedThread> polled = new ArrayList<>();

  private final class ParkedThread extends CompletionListener {
    final Thread thread = Thread.currentThread();
    final java.util.concurrent.locks.Condition signal = lock.newCondition();
    final WaitCondition condition;
    final boolean cancellable;

    ParkedThread(WaitCondition condition, boolean cancellable) {
      this.cancellable = cancellable;
      this.condition = condition;
    }

    @Override
    protected void wake() {
      all.remove(this);
      signal.signal();
    }
  }

  ParkedThreads(Lock lock) {
    this.lock = lock;
  }

  boolean isEmpty() {
    return all.isEmpty();
  }

  /** Parks until the condition may be met. An interrupt does not end that, and stays set. */
  @SuppressWarnings("WaitNotInLoop") // the caller loops
  void park(WaitCondition condition, boolean cancellable) {
    ParkedThread parked = new ParkedThread(condition, cancellable);
    all.add(parked);
    if (condition instanceof Transfer transfer) {
      transfer.setListener(parked);
    } else {
      polled.add(parked);
    }
    parked.signal.awaitUninterruptibly();
    if (all.remove(parked)) { // a spurious wake-up
      polled.remove(parked);
    }
  }

  void wakeSatisfied() {
    for (int i = polled.size() - 1; i >= 0; i--) {
      if (polled.get(i).condition.isMet()) {
        polled.remove(i).wake();
      }
    }
  }

  void wakeAll() {
    polled.clear();
    List.copyOf(all).forEach(ParkedThread::wake);
  }

  /**
   * See {@link EarlyFinalizeDetector#check}. A wait that another thread may cancel is left alone.
   */
  boolean check(EarlyFinalizeDetector earlyFinalize, long idleNanos, boolean threaded) {
    for (ParkedThread parked : all) {
      if (!(threaded && parked.cancellable)
          && earlyFinalize.check(parked.condition, parked.thread, idleNanos, threaded)) {
        return true;
      }
    }
    return false;
  }

  /** Shows the monitor the wait that began first, as the rank is about to sleep. */
  void publishOldest(WaitMonitor waitMonitor, long idleSince) {
    if (all.isEmpty()) {
      waitMonitor.markBusy();
    } else {
      waitMonitor.beforeSleep(all.getFirst().condition, all.getFirst().thread, idleSince);
    }
  }
}

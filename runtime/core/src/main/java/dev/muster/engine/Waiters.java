package dev.muster.engine;

import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.SequencedSet;
import java.util.concurrent.locks.Lock;

/**
 * The threads that are parked in the engine. A transfer wakes its own waiter, so a message costs
 * the same however many threads await others. Every method needs the lock.
 */
final class Waiters {
  private final Lock lock;
  private final SequencedSet<Waiter> all = new LinkedHashSet<>();

  /** Those whose conditions tell nobody when they are met. */
  private final List<Waiter> watched = new ArrayList<>();

  private final class Waiter extends Listener {
    final Thread thread = Thread.currentThread();
    final java.util.concurrent.locks.Condition signal = lock.newCondition();
    final Condition condition;
    final boolean cancellable;

    Waiter(Condition condition, boolean cancellable) {
      this.cancellable = cancellable;
      this.condition = condition;
    }

    @Override
    protected void wake() {
      all.remove(this);
      signal.signal();
    }
  }

  Waiters(Lock lock) {
    this.lock = lock;
  }

  boolean isEmpty() {
    return all.isEmpty();
  }

  /** Parks until the condition may be met. An interrupt does not end that, and stays set. */
  @SuppressWarnings("WaitNotInLoop") // the caller loops
  void park(Condition condition, boolean cancellable) {
    Waiter waiter = new Waiter(condition, cancellable);
    all.add(waiter);
    if (condition instanceof Transfer transfer) {
      transfer.setListener(waiter);
    } else {
      watched.add(waiter);
    }
    waiter.signal.awaitUninterruptibly();
    if (all.remove(waiter)) { // for no reason
      watched.remove(waiter);
    }
  }

  void wakeSatisfied() {
    for (int i = watched.size() - 1; i >= 0; i--) {
      if (watched.get(i).condition.isMet()) {
        watched.remove(i).wake();
      }
    }
  }

  void wakeAll() {
    watched.clear();
    List.copyOf(all).forEach(Waiter::wake);
  }

  /** See {@link LongWaits#check}. A wait that another thread may cancel is left alone. */
  boolean check(LongWaits longWaits, long idleNanos, boolean threaded) {
    for (Waiter waiter : all) {
      if (!(threaded && waiter.cancellable)
          && longWaits.check(waiter.condition, waiter.thread, idleNanos, threaded)) {
        return true;
      }
    }
    return false;
  }

  /** Lets the lookout see the wait that began first, as the rank is about to sleep. */
  void showOldest(Lookout lookout, long idleSince) {
    if (all.isEmpty()) {
      lookout.awake();
    } else {
      lookout.beforeSleep(all.getFirst().condition, all.getFirst().thread, idleSince);
    }
  }
}

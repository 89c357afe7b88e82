package dev.muster.engine;

import dev.muster.diagnosis.DiagnosedException;
import dev.muster.diagnosis.Diagnosis;
import dev.muster.fabric.Doorbell;
import java.util.concurrent.locks.ReentrantLock;
import java.util.function.BooleanSupplier;
import java.util.function.Consumer;

/**
 * The engine's lock and wait, once more than one thread needs them.
 *
 * <p>One caller at a time polls, for as long as its {@link Patience} lasts, and lets go of the lock
 * between polls. Other callers park. Only a background thread sleeps on the doorbell, so no virtual
 * thread ever blocks its carrier. That thread makes the progress while callers are parked and none
 * polls, or while the rank must serve others and its program is away from MPI.
 */
@SuppressWarnings("ThreadPriorityCheck") // a yield only lends the CPU; nothing depends on it
final class Crowd {
  /** The lock is held for about a microsecond, and parking for it costs ten. */
  private static final int LOCK_SPINS = 200;

  /** How long the background thread keeps out of the way after seeing a caller. */
  private static final long STAND_BY_NANOS = 500_000;

  /** How long it polls for the next message before it sleeps. Its CPU is the program's. */
  private static final long LINGER_NANOS = 50_000;

  private final Scheduler scheduler;
  private final ReentrantLock lock;

  private final java.util.concurrent.locks.Condition needed;
  private final Waiters waiters;
  private final Progress progress;
  private final Doorbell doorbell;
  private final Patience patience;
  private final Lookout lookout;
  private final LongWaits longWaits;
  private final Consumer<Diagnosis> onFailure;
  private boolean polling;
  private boolean asleep;
  private boolean visited;
  private boolean closed;
  private boolean serving;

  /** Whether the program has several threads that may call at once. */
  private BooleanSupplier threaded = () -> false;

  /** When something last moved, or a caller was at work. */
  private long idleSince;

  Crowd(Progress progress, boolean serving, Consumer<Diagnosis> onFailure) {
    this.progress = progress;
    this.scheduler = progress.scheduler;
    this.doorbell = progress.doorbell;
    this.patience = progress.patience;
    this.lookout = progress.lookout;
    this.longWaits = progress.longWaits;
    this.lock = scheduler.newLock();
    this.needed = lock.newCondition();
    this.waiters = new Waiters(lock);
    this.serving = serving;
    this.onFailure = onFailure;
  }

  void start() {
    scheduler.start("muster-progress", this::runInBackground);
  }

  void enter() {
    acquire();
    visited = true;
    if (asleep) {
      asleep = false;
      doorbell.ring(); // what it prepared to sleep on is about to change
    }
  }

  void leave() {
    waiters.wakeSatisfied();
    lock.unlock();
  }

  void allowThreads(BooleanSupplier areSeveral) {
    threaded = areSeveral;
  }

  /** Sets whether to make progress without delay while no caller waits. */
  void serve(boolean serving) {
    this.serving = serving;
    needed.signal();
  }

  /** Returns once the condition is met, or the crowd is closed. */
  void await(Condition condition, boolean cancellable) {
    if (!polling) {
      poll(condition);
    }
    while (!closed && !condition.isMet()) {
      if (!polling) {
        needed.signal();
      }
      idleSince = scheduler.nanoTime();
      waiters.wakeSatisfied();
      waiters.park(condition, cancellable);
    }
  }

  /** Ends every wait, and the background thread, which touches no fabric again. */
  void close() {
    closed = true;
    needed.signal();
    waiters.wakeAll();
    doorbell.ring();
  }

  private void poll(Condition condition) {
    polling = true;
    try {
      long movedAt = scheduler.nanoTime();
      while (!closed && !condition.isMet()) {
        if (step(false)) {
          movedAt = scheduler.nanoTime();
          giveWay();
          continue;
        }
        long idle = scheduler.nanoTime() - movedAt;
        if (idle > patience.spinNanos() + patience.yieldNanos()) {
          return;
        }
        pause(idle >= patience.spinNanos());
      }
    } finally {
      polling = false;
      if (!waiters.isEmpty()) {
        needed.signal();
      }
    }
  }

  private void runInBackground() {
    lock.lock();
    try {
      markBusy();
      while (!closed) {
        turn();
      }
    } catch (DiagnosedException e) {
      onFailure.accept(e.diagnosis());
    } catch (InterruptedException | RuntimeException | Error e) {
      onFailure.accept(Progress.failure(e));
    } finally {
      lock.unlock();
    }
  }

  /** One turn of the background thread. */
  private void turn() throws InterruptedException {
    if (!serving && (polling || waiters.isEmpty())) {
      standBy(Progress.PERIOD_NANOS);
    } else if (polling || (visited && waiters.isEmpty())) {
      visited = false;
      standBy(STAND_BY_NANOS);
    } else if (stepInBackground()) {
      giveWay();
    } else if (scheduler.nanoTime() - idleSince < LINGER_NANOS) {
      pause(true);
    } else {
      stepOrSleep();
    }
  }

  @SuppressWarnings("WaitNotInLoop") // the caller loops
  private void standBy(long nanos) throws InterruptedException {
    lookout.awake();
    if (needed.awaitNanos(nanos) <= 0 && !closed && !polling) {
      // A caller that only sends makes no progress for others.
      progress.drainUnasked(() -> !serving && waiters.isEmpty() && !lock.hasQueuedThreads());
      waiters.wakeSatisfied();
    }
    markBusy();
  }

  private void markBusy() {
    idleSince = scheduler.nanoTime();
    lookout.awake();
  }

  private void stepOrSleep() {
    long idle = scheduler.nanoTime() - idleSince;
    doorbell.arm();
    try {
      boolean quiet = progress.prepareToSleep();
      if (stepInBackground() || checkWaits(idle)) {
        return;
      }
      waiters.showOldest(lookout, idleSince);
      long maxNanos = waiters.isEmpty() ? Doorbell.FOREVER : LongWaits.untilNextCheck(idle);
      asleep = quiet;
      lock.unlock();
      try {
        if (quiet) {
          doorbell.sleep(maxNanos);
        } else {
          Thread.yield();
        }
      } finally {
        acquire();
        asleep = false;
      }
    } finally {
      doorbell.disarm();
    }
  }

  private boolean checkWaits(long idleNanos) {
    return LongWaits.isLong(idleNanos)
        && !waiters.isEmpty()
        && waiters.check(longWaits, idleNanos, threaded.getAsBoolean());
  }

  private boolean stepInBackground() {
    long inquiries = progress.inquiries();
    boolean moved = step(waiters.isEmpty());
    if (moved && inquiries == progress.inquiries()) {
      markBusy();
    }
    return moved;
  }

  private boolean step(boolean programAway) {
    boolean moved = progress.step(programAway);
    if (moved) {
      waiters.wakeSatisfied();
    }
    return moved;
  }

  private void giveWay() {
    if (lock.hasQueuedThreads()) {
      pause(false);
    }
  }

  private void pause(boolean yielding) {
    lock.unlock();
    if (yielding) {
      Thread.yield();
    } else {
      Thread.onSpinWait();
    }
    acquire();
  }

  private void acquire() {
    for (int i = 0; i < LOCK_SPINS && !lock.hasQueuedThreads(); i++) {
      if (lock.tryLock()) {
        return;
      }
      Thread.onSpinWait();
    }
    lock.lock();
  }
}

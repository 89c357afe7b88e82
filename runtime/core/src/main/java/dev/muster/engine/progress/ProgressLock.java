package dev.muster.engine.progress;

import dev.muster.diagnosis.DiagnosedException;
import dev.muster.diagnosis.Diagnosis;
import dev.muster.engine.operation.WaitCondition;
import dev.muster.fabric.Doorbell;
import java.util.concurrent.locks.ReentrantLock;
import java.util.function.BooleanSupplier;
import java.util.function.Consumer;

/**
 * The engine's lock, and the way to wait, once more than one thread may use the engine.
 *
 * <p>One caller at a time polls, for as long as its {@link IdleStrategy} allows, and releases the
 * lock between polls. Other callers park. Only a background thread sleeps on the doorbell, so no
 * virtual thread ever blocks its carrier. That thread makes the progress while callers are parked
 * and none polls, and while asynchronous progress is on and no thread is in an MPI call.
 */
@SuppressWarnings("ThreadPriorityCheck") // a yield only lends the CPU; nothing depends on it
final class ProgressLock {
  /** The lock is held for about a microsecond, and parking for it costs ten. */
  private static final int LOCK_SPINS = 200;

  /** How long the background thread stays off the lock after a caller has entered. */
  private static final long STAND_BY_NANOS = 500_000;

  /**
   * How long that thread polls for the next message before it sleeps. This is short, as it takes
   * CPU time from the program.
   */
  private static final long LINGER_NANOS = 50_000;

  private final ThreadScheduler scheduler;
  private final ReentrantLock lock;

  private final java.util.concurrent.locks.Condition backgroundNeeded;
  private final ParkedThreads parked;
  private final ProgressLoop loop;
  private final Doorbell doorbell;
  private final IdleStrategy idleStrategy;
  private final WaitMonitor waitMonitor;
  private final EarlyFinalizeDetector earlyFinalize;
  private final Consumer<Diagnosis> onFailure;

  /** Whether a caller is running the progress loop. */
  private boolean polling;

  /** Whether the background thread sleeps on the doorbell. */
  private boolean asleep;

  private boolean callerEntered;
  private boolean closed;
  private boolean asyncProgress;

  /** Whether the program has several threads that may call at once. */
  private BooleanSupplier threaded = () -> false;

  /** When something last moved, or a caller was at work. */
  private long idleSince;

  ProgressLock(ProgressLoop loop, boolean asyncProgress, Consumer<Diagnosis> onFailure) {
    this.loop = loop;
    this.scheduler = loop.scheduler;
    this.doorbell = loop.doorbell;
    this.idleStrategy = loop.idleStrategy;
    this.waitMonitor = loop.waitMonitor;
    this.earlyFinalize = loop.earlyFinalize;
    this.lock = scheduler.newLock();
    this.backgroundNeeded = lock.newCondition();
    this.parked = new ParkedThreads(lock);
    this.asyncProgress = asyncProgress;
    this.onFailure = onFailure;
  }

  void start() {
    scheduler.start("muster-progress", this::runInBackground);
  }

  void enter() {
    acquire();
    callerEntered = true;
    if (asleep) {
      asleep = false;
      doorbell.ring(); // the background thread prepared to sleep on state that may now change
    }
  }

  void leave() {
    parked.wakeSatisfied();
    lock.unlock();
  }

  void allowThreads(BooleanSupplier areSeveral) {
    threaded = areSeveral;
  }

  /** Sets whether to make progress without delay while no caller waits. */
  void setAsyncProgress(boolean serving) {
    this.asyncProgress = serving;
    backgroundNeeded.signal();
  }

  /**
   * Returns once the condition is met, or the lock is closed.
   *
   * @param cancellable whether another thread of the program may cancel what is awaited
   */
  void await(WaitCondition condition, boolean cancellable) {
    if (!polling) {
      poll(condition);
    }
    while (!closed && !condition.isMet()) {
      if (!polling) {
        backgroundNeeded.signal();
      }
      idleSince = scheduler.nanoTime();
      parked.wakeSatisfied();
      parked.park(condition, cancellable);
    }
  }

  /** Ends every wait, and the background thread, which touches no fabric again. */
  void close() {
    closed = true;
    backgroundNeeded.signal();
    parked.wakeAll();
    doorbell.ring();
  }

  private void poll(WaitCondition condition) {
    polling = true;
    try {
      long movedAt = scheduler.nanoTime();
      while (!closed && !condition.isMet()) {
        if (step(false)) {
          movedAt = scheduler.nanoTime();
          letOthersLock();
          continue;
        }
        long idle = scheduler.nanoTime() - movedAt;
        if (idle > idleStrategy.spinNanos() + idleStrategy.yieldNanos()) {
          return;
        }
        unlockBriefly(idle >= idleStrategy.spinNanos());
      }
    } finally {
      polling = false;
      if (!parked.isEmpty()) {
        backgroundNeeded.signal();
      }
    }
  }

  private void runInBackground() {
    lock.lock();
    try {
      markBusy();
      while (!closed) {
        backgroundIteration();
      }
    } catch (DiagnosedException e) {
      onFailure.accept(e.diagnosis());
    } catch (InterruptedException | RuntimeException | Error e) {
      onFailure.accept(ProgressLoop.failure(e));
    } finally {
      lock.unlock();
    }
  }

  private void backgroundIteration() throws InterruptedException {
    if (!asyncProgress && (polling || parked.isEmpty())) {
      standBy(ProgressLoop.PERIOD_NANOS);
    } else if (polling || (callerEntered && parked.isEmpty())) {
      callerEntered = false;
      standBy(STAND_BY_NANOS);
    } else if (stepInBackground()) {
      letOthersLock();
    } else if (scheduler.nanoTime() - idleSince < LINGER_NANOS) {
      unlockBriefly(true);
    } else {
      stepOrSleep();
    }
  }

  @SuppressWarnings("WaitNotInLoop") // the caller loops
  private void standBy(long nanos) throws InterruptedException {
    waitMonitor.markBusy();
    if (backgroundNeeded.awaitNanos(nanos) <= 0 && !closed && !polling) {
      // A caller that only sends makes no progress for others.
      loop.drainInBackground(() -> !asyncProgress && parked.isEmpty() && !lock.hasQueuedThreads());
      parked.wakeSatisfied();
    }
    markBusy();
  }

  private void markBusy() {
    idleSince = scheduler.nanoTime();
    waitMonitor.markBusy();
  }

  private void stepOrSleep() {
    long idle = scheduler.nanoTime() - idleSince;
    doorbell.arm();
    try {
      boolean quiet = loop.prepareToSleep();
      if (stepInBackground() || checkWaits(idle)) {
        return;
      }
      parked.publishOldest(waitMonitor, idleSince);
      long maxNanos =
          parked.isEmpty() ? Doorbell.FOREVER : EarlyFinalizeDetector.untilNextCheck(idle);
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
    return EarlyFinalizeDetector.isLong(idleNanos)
        && !parked.isEmpty()
        && parked.check(earlyFinalize, idleNanos, threaded.getAsBoolean());
  }

  private boolean stepInBackground() {
    long framesBefore = loop.finalizeFrames();
    boolean moved = step(parked.isEmpty());
    if (moved && framesBefore == loop.finalizeFrames()) {
      markBusy();
    }
    return moved;
  }

  private boolean step(boolean programAway) {
    boolean moved = loop.step(programAway);
    if (moved) {
      parked.wakeSatisfied();
    }
    return moved;
  }

  private void letOthersLock() {
    if (lock.hasQueuedThreads()) {
      unlockBriefly(false);
    }
  }

  private void unlockBriefly(boolean yielding) {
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

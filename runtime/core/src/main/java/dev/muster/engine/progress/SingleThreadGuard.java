package dev.muster.engine.progress;

import dev.muster.diagnosis.CallException;
import dev.muster.diagnosis.ErrorClass;
import java.lang.invoke.VarHandle;
import java.util.concurrent.locks.ReentrantLock;
import java.util.function.BooleanSupplier;
import java.util.function.Consumer;

/**
 * The engine's guard while the program calls from one thread at a time. It costs a call no atomic
 * instruction, and still sees to it that some work is done once in every period: by the caller, or
 * by a background thread while the program is away from MPI.
 *
 * <p>The caller sets {@link #entered} and then reads {@link #due}; the background thread sets
 * {@code due} and then reads {@code entered}. Both orders would need a fence. The caller has none:
 * instead the background thread lets a whole period pass, by which a store has long reached memory.
 */
final class SingleThreadGuard {
  private final ThreadScheduler scheduler;
  private final ReentrantLock lock;
  private final java.util.concurrent.locks.Condition closing;
  private final long periodNanos;

  /** It is told whether the program is still away, and may go on for as long as that holds. */
  private final Consumer<BooleanSupplier> periodicWork;

  private boolean entered;

  /** While it is set, a caller takes the lock. */
  private volatile boolean due;

  private boolean closed;

  SingleThreadGuard(
      ThreadScheduler scheduler, long periodNanos, Consumer<BooleanSupplier> periodicWork) {
    this.scheduler = scheduler;
    this.lock = scheduler.newLock();
    this.closing = lock.newCondition();
    this.periodNanos = periodNanos;
    this.periodicWork = periodicWork;
  }

  void start() {
    scheduler.start("muster-progress", this::runInBackground);
  }

  /** Returns false, and is not entered, once it has been {@linkplain #close retired}. */
  boolean enter() {
    if (entered) { // it catches all but close races
      throw new CallException(
          ErrorClass.OTHER,
          "another thread is in an MPI call; let one thread in at a time, or start MPI with"
              + " InitThread and THREAD_MULTIPLE");
    }
    entered = true;
    VarHandle.storeStoreFence(); // no instruction, but the compiler moves nothing across it
    return !due || enterWithLock();
  }

  private boolean enterWithLock() {
    lock.lock();
    try {
      if (!closed) {
        due = false;
        periodicWork.accept(() -> false);
      }
      entered = !closed;
      return entered;
    } finally {
      lock.unlock();
    }
  }

  void leave() {
    VarHandle.releaseFence();
    entered = false;
  }

  /** For any thread. */
  boolean isEntered() {
    boolean seen = entered;
    VarHandle.acquireFence();
    return seen;
  }

  /** Lets nobody in from now on. The periodic work is over when this returns, unless it called. */
  void close() {
    lock.lock();
    try {
      closed = true;
      due = true;
      closing.signal();
    } finally {
      lock.unlock();
    }
  }

  private void runInBackground() {
    lock.lock();
    try {
      while (!closed) {
        due = true;
        if (awaitPeriod() && due && !closed && !isEntered()) {
          periodicWork.accept(() -> !isEntered());
        }
      }
    } finally {
      lock.unlock();
    }
  }

  /** Returns whether all of it has passed. */
  @SuppressWarnings("WaitNotInLoop") // the caller loops
  private boolean awaitPeriod() {
    try {
      return closing.awaitNanos(periodNanos) <= 0;
    } catch (InterruptedException byTheProgram) {
      return false;
    }
  }
}

package dev.muster.engine.progress;

import dev.muster.diagnosis.CallException;
import dev.muster.diagnosis.ErrorClass;
import dev.muster.memory.RawMemory;
import java.lang.invoke.VarHandle;
import java.util.concurrent.locks.ReentrantLock;
import java.util.function.BooleanSupplier;
import java.util.function.Consumer;

/**
 * The engine's guard while the program calls from one thread at a time. It costs a call no atomic
 * instruction, and still ensures that the periodic work is done once in every period: by a caller,
 * or by a background thread while the program makes no MPI call.
 *
 * <p>The caller sets {@link #entered} and then reads {@link #due}. The background thread sets
 * {@code due} and then reads {@code entered}. Normally both would need a fence between the two. The
 * caller has none: instead the background thread lets a whole period pass, by which time the
 * caller's store has long reached memory.
 *
 * <p>Native code can pass it in the same way, through two words of {@linkplain #share its own}.
 */
final class SingleThreadGuard {
  private final ThreadScheduler scheduler;
  private final ReentrantLock lock;
  private final java.util.concurrent.locks.Condition closing;
  private final long periodNanos;

  /**
   * Its argument tells whether the program is still outside MPI. It may go on for as long as that
   * holds.
   */
  private final Consumer<BooleanSupplier> periodicWork;

  private boolean entered;

  /** While it is set, a caller takes the lock. */
  private volatile boolean due;

  private boolean closed;

  /**
   * The address of native code's copy of {@link #due}, which its {@link #entered} follows, or 0.
   */
  private long nativeFlags;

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

  /** Enters the engine and returns true, unless the guard has been {@linkplain #close closed}. */
  boolean enter() {
    // With no fence, this misses only calls that begin at nearly the same time.
    if (entered || isEnteredNatively()) {
      throw secondThread();
    }
    entered = true;
    VarHandle.storeStoreFence(); // no instruction, but the compiler moves nothing across it
    return !due || enterWithLock();
  }

  /** Lets native code in too from now on. The caller must be within the engine. */
  void share(long address) {
    lock.lock();
    try {
      nativeFlags = address;
      setDue(due);
    } finally {
      lock.unlock();
    }
  }

  private boolean isEnteredNatively() {
    return nativeFlags != 0 && RawMemory.getLong(nativeFlags + Long.BYTES) != 0;
  }

  private void setDue(boolean isDue) {
    due = isDue;
    if (nativeFlags != 0) {
      RawMemory.setLongVolatile(nativeFlags, isDue ? 1 : 0);
    }
  }

  private static CallException secondThread() {
    return new CallException(
        ErrorClass.OTHER,
        "another thread is in an MPI call; let one thread in at a time, or start MPI with"
            + " InitThread and THREAD_MULTIPLE");
  }

  private boolean enterWithLock() {
    lock.lock();
    try {
      if (!closed) {
        setDue(false);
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

  /** Whether a thread is within the engine. Any thread may ask. */
  boolean isEntered() {
    boolean seen = entered || isEnteredNatively();
    VarHandle.acquireFence();
    return seen;
  }

  /**
   * Lets nobody in from now on. The periodic work is over when this returns, unless that work is
   * itself the caller.
   */
  void close() {
    lock.lock();
    try {
      closed = true;
      setDue(true);
      closing.signal();
    } finally {
      lock.unlock();
    }
  }

  private void runInBackground() {
    lock.lock();
    try {
      while (!closed) {
        setDue(true);
        if (awaitPeriod() && due && !closed && !isEntered()) {
          periodicWork.accept(() -> !isEntered());
        }
      }
    } finally {
      lock.unlock();
    }
  }

  /** Waits for one period, and returns whether the whole of it has passed. */
  @SuppressWarnings("WaitNotInLoop") // the caller loops
  private boolean awaitPeriod() {
    try {
      return closing.awaitNanos(periodNanos) <= 0;
    } catch (InterruptedException byTheProgram) {
      return false;
    }
  }
}

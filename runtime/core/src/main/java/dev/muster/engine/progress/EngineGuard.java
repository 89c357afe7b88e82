package dev.muster.engine.progress;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.muster.diagnosis.CallException;
import dev.muster.diagnosis.DiagnosedException;
import dev.muster.diagnosis.Diagnosis;
import dev.muster.diagnosis.ErrorClass;
import dev.muster.diagnosis.Reporter;
import dev.muster.engine.operation.WaitCondition;
import java.util.function.BooleanSupplier;
import org.jspecify.annotations.Nullable;

/**
 * Decides which thread may be within the engine. It begins as a {@link SingleThreadGuard}, and
 * becomes a {@link ProgressLock} for good when threads or asynchronous progress need one. After a
 * failure it lets nobody in.
 */
public final class EngineGuard {
  /** About as long as {@link IdleStrategy} spins. */
  private static final int POLLS_ALONE = 1024;

  /** A few microseconds, for which other threads may have to wait. */
  private static final int POLLS_UNDER_LOCK = 64;

  private final ProgressLoop loop;
  private final Reporter reporter;
  private final SingleThreadGuard singleThread;
  private volatile @Nullable ProgressLock progressLock;
  private Runnable beforePeriodicProgress = () -> {};
  private int asyncProgressUsers;
  private @Nullable String closedReason;

  public EngineGuard(ProgressLoop loop, Reporter reporter) {
    this.loop = loop;
    this.reporter = reporter;
    this.singleThread =
        new SingleThreadGuard(
            loop.scheduler, ProgressLoop.PERIOD_NANOS, this::makePeriodicProgress);
  }

  public void start() {
    singleThread.start();
  }

  /**
   * Tells the lock whether the program has several threads. {@link #useLock} must have been called.
   */
  public void allowThreads(BooleanSupplier areSeveral) {
    requireNonNull(progressLock).allowThreads(areSeveral);
  }

  /** See {@link SingleThreadGuard#share}. The action runs before each periodic progress. */
  public void share(long flags, Runnable action) {
    beforePeriodicProgress = action;
    singleThread.share(flags);
  }

  /** Whether nobody is within the engine, and one thread may enter it with no lock. */
  public boolean isFree() {
    return !mayBeEntered() && closedReason == null;
  }

  /** How many times a caller may poll one peer, before it must wait in the usual way. */
  public int pollsOfOnePeer() {
    if (loop.idleStrategy.spinNanos() == 0) {
      return 0;
    }
    return progressLock == null ? POLLS_ALONE : POLLS_UNDER_LOCK;
  }

  public void await(WaitCondition condition, boolean cancellable) {
    ProgressLock lock = progressLock;
    if (lock == null) {
      loop.await(condition);
    } else {
      lock.await(condition, cancellable);
      checkOpen();
    }
  }

  /** Changes the number of users of asynchronous progress, which is on while there are any. */
  public void addAsyncProgressUsers(int change) {
    asyncProgressUsers += change;
    ProgressLock lock = progressLock;
    if (lock != null) {
      lock.setAsyncProgress(asyncProgressUsers > 0);
    }
  }

  /** Switches to the lock, unless that has been done. The caller must not be within the engine. */
  public void useLock() {
    enter();
    if (progressLock == null) {
      switchToLock();
      singleThread.leave();
    } else {
      leave();
    }
  }

  /** The caller is within the engine, and must touch none of its state after this. */
  private void switchToLock() {
    ProgressLock created = new ProgressLock(loop, asyncProgressUsers > 0, this::fail);
    progressLock = created;
    singleThread.close();
    created.start();
  }

  private void makePeriodicProgress(BooleanSupplier programOutsideMpi) {
    try {
      if (closedReason == null) {
        beforePeriodicProgress.run();
        loop.drainInBackground(programOutsideMpi);
        if (asyncProgressUsers > 0) {
          switchToLock();
        }
      }
    } catch (DiagnosedException e) {
      var _ = fail(e.diagnosis());
    } catch (RuntimeException | Error e) {
      var _ = fail(ProgressLoop.failure(e));
    }
  }

  public void close(String message) {
    singleThread.close();
    ProgressLock lock = progressLock;
    if (lock == null) {
      closeWith(message);
    } else {
      lock.enter();
      closeWith(message);
      lock.leave();
    }
  }

  public void enter() {
    if (progressLock != null || !singleThread.enter()) {
      enterLock();
    }
    if (closedReason != null) {
      leave();
      checkOpen();
    }
  }

  private void enterLock() {
    ProgressLock lock = progressLock;
    if (lock == null) {
      throw new CallException(
          ErrorClass.OTHER, requireNonNullElse(closedReason, "the rank is ending"));
    }
    lock.enter();
  }

  public boolean mayBeEntered() {
    return singleThread.isEntered() || progressLock != null;
  }

  public void leave() {
    ProgressLock lock = progressLock;
    if (lock == null) {
      singleThread.leave();
    } else {
      lock.leave();
    }
  }

  private void checkOpen() {
    if (closedReason != null) {
      throw new CallException(ErrorClass.OTHER, closedReason);
    }
  }

  private void closeWith(String message) {
    closedReason = message;
    ProgressLock lock = progressLock;
    if (lock != null) {
      lock.close();
    }
  }

  /** Reports that the rank cannot go on, and returns the error for the call in progress. */
  public CallException fail(Diagnosis cause) {
    closeWith(cause.text());
    return reporter.fail(cause);
  }
}

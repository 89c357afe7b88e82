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
 * Decides who may be within the engine. It begins as an {@link SingleThreadGuard}, becomes a {@link
 * ProgressLock}'s lock for good when threads or services need that, and lets nobody in after a
 * failure.
 */
public final class EngineGuard {
  private final ProgressLoop loop;
  private final Reporter reporter;
  private final SingleThreadGuard singleThread;
  private volatile @Nullable ProgressLock progressLock;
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

  /** Follows {@link #useLock}. */
  public void allowThreads(BooleanSupplier areSeveral) {
    requireNonNull(progressLock).allowThreads(areSeveral);
  }

  public void await(WaitCondition condition, boolean cancellable) {
    ProgressLock shared = progressLock;
    if (shared == null) {
      loop.await(condition);
    } else {
      shared.await(condition, cancellable);
      checkOpen();
    }
  }

  /** Changes the number of reasons to make progress without delay while no caller waits. */
  public void addAsyncProgressUsers(int change) {
    asyncProgressUsers += change;
    ProgressLock shared = progressLock;
    if (shared != null) {
      shared.setAsyncProgress(asyncProgressUsers > 0);
    }
  }

  public void useLock() {
    enter();
    if (progressLock == null) {
      switchToLock();
      singleThread.leave();
    } else {
      leave();
    }
  }

  /** The caller has passed the guard, and touches nothing of the engine's afterwards. */
  private void switchToLock() {
    ProgressLock created = new ProgressLock(loop, asyncProgressUsers > 0, this::fail);
    progressLock = created;
    singleThread.close();
    created.start();
  }

  private void makePeriodicProgress(BooleanSupplier away) {
    try {
      if (closedReason == null) {
        loop.drainInBackground(away);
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
    ProgressLock shared = progressLock;
    if (shared == null) {
      closeWith(message);
    } else {
      shared.enter();
      closeWith(message);
      shared.leave();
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
    ProgressLock shared = progressLock;
    if (shared == null) {
      throw new CallException(
          ErrorClass.OTHER, requireNonNullElse(closedReason, "the rank is ending"));
    }
    shared.enter();
  }

  public boolean mayBeEntered() {
    return singleThread.isEntered() || progressLock != null;
  }

  public void leave() {
    ProgressLock shared = progressLock;
    if (shared == null) {
      singleThread.leave();
    } else {
      shared.leave();
    }
  }

  private void checkOpen() {
    if (closedReason != null) {
      throw new CallException(ErrorClass.OTHER, closedReason);
    }
  }

  private void closeWith(String message) {
    closedReason = message;
    ProgressLock shared = progressLock;
    if (shared != null) {
      shared.close();
    }
  }

  /** Reports that the rank cannot go on, and returns the error for the call in progress. */
  public CallException fail(Diagnosis cause) {
    closeWith(cause.text());
    return reporter.fail(cause);
  }
}

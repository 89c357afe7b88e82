package dev.muster.engine;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.muster.diagnosis.CallException;
import dev.muster.diagnosis.DiagnosedException;
import dev.muster.diagnosis.Diagnosis;
import dev.muster.diagnosis.ErrorClass;
import dev.muster.diagnosis.Reporter;
import java.util.function.BooleanSupplier;
import org.jspecify.annotations.Nullable;

/**
 * Decides who may be within the engine. It begins as an {@link UnsharedGuard}, becomes a {@link
 * Crowd}'s lock for good when threads or services need that, and lets nobody in after a failure.
 */
final class Guard {
  private final Progress progress;
  private final Reporter reporter;
  private final UnsharedGuard unshared;
  private volatile @Nullable Crowd crowd;
  private int services;
  private @Nullable String refusal;

  Guard(Progress progress, Reporter reporter) {
    this.progress = progress;
    this.reporter = reporter;
    this.unshared =
        new UnsharedGuard(progress.scheduler, Progress.PERIOD_NANOS, this::progressUnasked);
  }

  void start() {
    unshared.start();
  }

  /** Follows {@link #useLock}. */
  void allowThreads(BooleanSupplier areSeveral) {
    requireNonNull(crowd).allowThreads(areSeveral);
  }

  void await(Condition condition, boolean cancellable) {
    Crowd shared = crowd;
    if (shared == null) {
      progress.await(condition);
    } else {
      shared.await(condition, cancellable);
      checkRefusal();
    }
  }

  /** Changes the number of reasons to make progress without delay while no caller waits. */
  void addServices(int change) {
    services += change;
    Crowd shared = crowd;
    if (shared != null) {
      shared.serve(services > 0);
    }
  }

  void useLock() {
    enter();
    if (crowd == null) {
      replaceUnshared();
      unshared.leave();
    } else {
      leave();
    }
  }

  /** The caller has passed the guard, and touches nothing of the engine's afterwards. */
  private void replaceUnshared() {
    Crowd created = new Crowd(progress, services > 0, this::fail);
    crowd = created;
    unshared.retire();
    created.start();
  }

  private void progressUnasked(BooleanSupplier away) {
    try {
      if (refusal == null) {
        progress.drainUnasked(away);
        if (services > 0) {
          replaceUnshared();
        }
      }
    } catch (DiagnosedException e) {
      var _ = fail(e.diagnosis());
    } catch (RuntimeException | Error e) {
      var _ = fail(Progress.failure(e));
    }
  }

  void close(String message) {
    unshared.retire();
    Crowd shared = crowd;
    if (shared == null) {
      refuse(message);
    } else {
      shared.enter();
      refuse(message);
      shared.leave();
    }
  }

  void enter() {
    if (crowd != null || !unshared.enter()) {
      enterShared();
    }
    if (refusal != null) {
      leave();
      checkRefusal();
    }
  }

  private void enterShared() {
    Crowd shared = crowd;
    if (shared == null) {
      throw new CallException(ErrorClass.OTHER, requireNonNullElse(refusal, "the rank is ending"));
    }
    shared.enter();
  }

  boolean mayBeEntered() {
    return unshared.isEntered() || crowd != null;
  }

  void leave() {
    Crowd shared = crowd;
    if (shared == null) {
      unshared.leave();
    } else {
      shared.leave();
    }
  }

  private void checkRefusal() {
    if (refusal != null) {
      throw new CallException(ErrorClass.OTHER, refusal);
    }
  }

  private void refuse(String message) {
    refusal = message;
    Crowd shared = crowd;
    if (shared != null) {
      shared.close();
    }
  }

  /** Reports that the rank cannot go on, and returns the error for the call in progress. */
  CallException fail(Diagnosis cause) {
    refuse(cause.text());
    return reporter.fail(cause);
  }
}

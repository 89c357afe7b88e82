package mpi;

import dev.muster.check.OpenRequests;
import dev.muster.diagnosis.CallException;
import dev.muster.diagnosis.ErrorClass;
import dev.muster.engine.operation.Operation;
import dev.muster.request.Requests;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * An operation that is under way. It keeps its buffers alive. A wait, or a test that succeeds,
 * completes it and makes it null. A null request is complete at once, with an empty status.
 */
public class Request implements Freeable {
  final Errhandler errhandler;
  private @Nullable Operation operation;
  private boolean awaited;

  Request(@Nullable Operation operation, Errhandler errhandler) {
    this.errhandler = errhandler;
    if (operation != null) {
      activate(operation);
    }
  }

  /** Frees the request without waiting. The operation still takes place. */
  @Override
  public void free() {
    errhandler.run(
        () -> {
          Requests requests = ThisRank.core().requests();
          requireNotNull();
          requireNotAwaited();
          Operation active = take();
          if (active != null) {
            requests.abandon(active);
          }
        });
  }

  /**
   * Cancels a send or receive, unless it has been matched or is a short message that has been sent.
   * The request must still be completed, and its status then says whether it {@linkplain
   * Status#isCancelled was cancelled}. Another thread may be waiting for the request.
   */
  public final void cancel() {
    errhandler.run(
        () -> {
          requireNotNull();
          ThisRank.core().requests().cancel(this::operation);
        });
  }

  /**
   * Returns whether the request has been freed or completed. A {@link Prequest} is null only once
   * it is freed.
   */
  public final boolean isNull() {
    return operation == null && !isPersistent();
  }

  /** Waits for the operation, and returns its status. */
  public final Status waitStatus() {
    try {
      Requests requests = ThisRank.core().requests();
      Operation active = awaitAndTake(requests);
      if (active == null) {
        return Status.empty();
      }
      Status status = statusOf(active);
      requests.finish(active);
      completed();
      return status;
    } catch (CallException e) {
      throw errhandler.raise(e);
    }
  }

  /** Waits for the operation. */
  public final void waitFor() {
    try {
      Requests requests = ThisRank.core().requests();
      Operation active = awaitAndTake(requests);
      if (active != null) {
        requests.finish(active);
        completed();
      }
    } catch (CallException e) {
      throw errhandler.raise(e);
    }
  }

  /**
   * Completes the request and returns its status, or returns null if the operation is still under
   * way.
   */
  public final @Nullable Status testStatus() {
    return isDone() ? waitStatus() : null;
  }

  /** Works like {@link #testStatus}, but leaves the request active. */
  public final @Nullable Status getStatus() {
    if (!isDone()) {
      return null;
    }
    return operation == null ? Status.empty() : statusOf(operation);
  }

  /**
   * Completes the request and returns true, or returns false if the operation is still under way.
   */
  public final boolean test() {
    boolean done = isDone();
    if (done) {
      waitFor();
    }
    return done;
  }

  /**
   * Waits for one request, and returns its status. The status's index is {@link MPI#UNDEFINED} if
   * all requests are null.
   */
  public static Status waitAnyStatus(Request[] requests) {
    try {
      return Objects.requireNonNull(new RequestArray(requests).any(true));
    } catch (CallException e) {
      throw new MPIException(e);
    }
  }

  /**
   * Waits for one request, and returns its index. It returns {@link MPI#UNDEFINED} if all requests
   * are null.
   */
  public static int waitAny(Request[] requests) {
    try {
      return RequestArray.index(new RequestArray(requests).any(true));
    } catch (CallException e) {
      throw new MPIException(e);
    }
  }

  /**
   * Works like {@link #waitAnyStatus}, but returns null at once if no active request is complete.
   */
  public static @Nullable Status testAnyStatus(Request[] requests) {
    try {
      return new RequestArray(requests).any(false);
    } catch (CallException e) {
      throw new MPIException(e);
    }
  }

  /** Works like {@link #waitAny}, but returns {@link MPI#UNDEFINED} at once if none is complete. */
  public static int testAny(Request[] requests) {
    try {
      return RequestArray.index(new RequestArray(requests).any(false));
    } catch (CallException e) {
      throw new MPIException(e);
    }
  }

  /**
   * Waits for all requests, and returns their statuses. If some fail, all are completed and the
   * first error is thrown.
   */
  public static Status[] waitAllStatus(Request[] requests) {
    try {
      return new RequestArray(requests).all();
    } catch (CallException e) {
      throw new MPIException(e);
    }
  }

  /** Works like {@link #waitAllStatus}, with no statuses. */
  public static void waitAll(Request[] requests) {
    try {
      new RequestArray(requests).completeAll();
    } catch (CallException e) {
      throw new MPIException(e);
    }
  }

  /**
   * Works like {@link #waitAllStatus} if all operations have finished. Otherwise it changes nothing
   * and returns null.
   */
  public static Status @Nullable [] testAllStatus(Request[] requests) {
    try {
      RequestArray array = new RequestArray(requests);
      return array.allDone() ? array.all() : null;
    } catch (CallException e) {
      throw new MPIException(e);
    }
  }

  /**
   * Completes all requests and returns true if all operations have finished. Otherwise it changes
   * nothing and returns false.
   */
  public static boolean testAll(Request[] requests) {
    try {
      RequestArray array = new RequestArray(requests);
      if (!array.allDone()) {
        return false;
      }
      array.completeAll();
      return true;
    } catch (CallException e) {
      throw new MPIException(e);
    }
  }

  /**
   * Waits for at least one request, and returns the statuses of all that are complete. It returns
   * null if all requests are null.
   */
  public static Status @Nullable [] waitSomeStatus(Request[] requests) {
    try {
      return new RequestArray(requests).some(true);
    } catch (CallException e) {
      throw new MPIException(e);
    }
  }

  /** Works like {@link #waitSomeStatus}, but returns the indices. */
  public static int @Nullable [] waitSome(Request[] requests) {
    try {
      return RequestArray.indices(new RequestArray(requests).some(true));
    } catch (CallException e) {
      throw new MPIException(e);
    }
  }

  /** Works like {@link #waitSomeStatus}, but returns at once, perhaps with no status. */
  public static Status @Nullable [] testSomeStatus(Request[] requests) {
    try {
      return new RequestArray(requests).some(false);
    } catch (CallException e) {
      throw new MPIException(e);
    }
  }

  /** Works like {@link #testSomeStatus}, but returns the indices. */
  public static int @Nullable [] testSome(Request[] requests) {
    try {
      return RequestArray.indices(new RequestArray(requests).some(false));
    } catch (CallException e) {
      throw new MPIException(e);
    }
  }

  final @Nullable Operation operation() {
    return operation;
  }

  final void activate(Operation started) {
    operation = started;
    OpenRequests open = ThisRank.core().openRequests();
    if (open != null) {
      open.opened(this);
    }
  }

  /** The thread that completes the request calls this if the operation has succeeded. */
  void completed() {}

  boolean isPersistent() {
    return false;
  }

  private boolean isDone() {
    try {
      Requests requests = ThisRank.core().requests();
      return operation == null || requests.test(operation);
    } catch (CallException e) {
      throw errhandler.raise(e);
    }
  }

  private void requireNotNull() {
    if (isNull()) {
      throw new CallException(ErrorClass.REQUEST, "the request is null");
    }
  }

  private void requireNotAwaited() {
    if (awaited) {
      throw new CallException(ErrorClass.REQUEST, "another thread is waiting for the request");
    }
  }

  private static Status statusOf(Operation complete) {
    return complete.status(Status.RECEIPT).cancelled(complete.isCancelled());
  }

  /** The request stays active while it waits, so that another thread can cancel it. */
  private @Nullable Operation awaitAndTake(Requests requests) {
    Operation active = operation;
    if (active == null) {
      return null;
    }
    requireNotAwaited();
    awaited = true;
    try {
      requests.awaitCompletion(active);
      return take();
    } finally {
      awaited = false;
    }
  }

  private @Nullable Operation take() {
    Operation active = operation;
    if (active != null) {
      operation = null;

      OpenRequests open = ThisRank.core().openRequests();
      if (open != null) {
        open.closed(this);
      }
    }
    return active;
  }
}

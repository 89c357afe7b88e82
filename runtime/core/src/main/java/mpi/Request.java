package mpi;

import dev.muster.diagnosis.CallException;
import dev.muster.diagnosis.ErrorClass;
import dev.muster.engine.operation.Operation;
import dev.muster.request.RequestState;
import java.util.Objects;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * An operation that is under way. It keeps its buffers alive. A wait, or a test that succeeds,
 * completes it and makes it null. A null request is complete at once, with an empty status.
 */
public class Request implements Freeable {
  final Errhandler errhandler;

  /** It is null in {@link MPI#REQUEST_NULL}, which exists before MPI starts. */
  private final @Nullable RequestState state;

  Request(Errhandler errhandler, @Nullable RequestState state) {
    this.errhandler = errhandler;
    this.state = state;
  }

  Request(Operation started, Errhandler errhandler) {
    this(errhandler, RequestState.of(ThisRank.core().requests(), started));
  }

  /**
   * Frees the request without waiting. The operation still takes place. If the request is null, as
   * it is after a wait, nothing happens.
   */
  @Override
  public void free() {
    if (!isNull()) {
      errhandler.run(() -> state().free());
    }
  }

  /**
   * Cancels a send or receive, unless it has been matched or is a short message that has been sent.
   * The request must still be completed, and its status then says whether it {@linkplain
   * Status#isCancelled was cancelled}. Another thread may be waiting for the request.
   */
  public final void cancel() {
    errhandler.run(() -> state().cancel());
  }

  /**
   * Returns whether the request has been freed or completed. A {@link Prequest} is null only once
   * it is freed.
   */
  public final boolean isNull() {
    return state == null || state.isNull();
  }

  /** Waits for the operation, and returns its status. */
  public final Status waitStatus() {
    StatusReader reader = new StatusReader();
    complete(reader);
    return reader.status();
  }

  /** Waits for the operation. */
  public final void waitFor() {
    complete(StatusReader.NONE);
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
    return isDone() ? inspect() : null;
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

  /** Works like {@link #testAnyStatus}, but leaves the request active. */
  public static @Nullable Status getStatusAny(Request[] requests) {
    return Errors.<@Nullable Status>get(() -> new RequestArray(requests).inspectAny());
  }

  /** Works like {@link #testAllStatus}, but leaves the requests active. */
  public static Status @Nullable [] getStatusAll(Request[] requests) {
    return Errors.<Status @Nullable []>get(() -> new RequestArray(requests).inspectAll());
  }

  /** Works like {@link #testSomeStatus}, but leaves the requests active. */
  public static Status @Nullable [] getStatusSome(Request[] requests) {
    return Errors.<Status @Nullable []>get(() -> new RequestArray(requests).inspectSome());
  }

  final @Nullable Operation operation() {
    return state == null ? null : state.operation();
  }

  /** Returns the core's request, which must not be null. */
  final RequestState state() {
    ThisRank.core();
    if (state == null || state.isNull()) {
      throw new CallException(ErrorClass.REQUEST, "the request is null: it was freed or completed");
    }
    return state;
  }

  /** Returns the status of a request that has passed a test, and leaves it active. */
  final Status inspect() {
    StatusReader reader = new StatusReader();
    if (state != null) {
      errhandler.run(() -> state.inspect(reader));
    }
    return reader.status();
  }

  /** The thread that completes the request calls this if the operation has succeeded. */
  void completed() {}

  private void complete(Consumer<Operation> reader) {
    try {
      ThisRank.core();
      if (state != null && state.complete(reader)) {
        completed();
      }
    } catch (CallException e) {
      throw errhandler.raise(e);
    }
  }

  private boolean isDone() {
    try {
      ThisRank.core();
      return state == null || state.test();
    } catch (CallException e) {
      throw errhandler.raise(e);
    }
  }

  /** Takes the status of a complete operation. If it is shown none, its status is the empty one. */
  private static final class StatusReader implements Consumer<Operation> {
    /** It keeps no status, so threads can share it. */
    static final StatusReader NONE = new StatusReader();

    private @Nullable Status status;

    @Override
    @SuppressWarnings("ReferenceEquality")
    public void accept(Operation complete) {
      if (this != NONE) {
        status = complete.status(Status.RECEIPT).cancelled(complete.isCancelled());
      }
    }

    Status status() {
      return status == null ? Status.empty() : status;
    }
  }
}

package dev.muster.request;

import dev.muster.check.OpenRequests;
import dev.muster.diagnosis.CallException;
import dev.muster.diagnosis.CallSite;
import dev.muster.diagnosis.ErrorClass;
import dev.muster.engine.Engine;
import dev.muster.engine.operation.Operation;
import dev.muster.engine.protocol.Transfer;
import java.util.function.Consumer;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * What a request of either binding stands for. It is <em>active</em> while it has an operation. A
 * persistent one can be started whenever it is not active, until it is freed. A request that is
 * neither active nor persistent is <em>null</em>.
 */
public class RequestState {
  final Requests requests;
  private @Nullable Operation operation;
  private @Nullable Supplier<Operation> starter;

  /** Where a persistent request was made. It is null unless {@code MUSTER_CHECK} is on. */
  private @Nullable CallSite origin;

  private boolean awaited;

  /** See {@link #shared}. */
  private boolean isShared;

  RequestState(Requests requests) {
    this.requests = requests;
  }

  /** Returns the request of an operation that has been started. */
  public static RequestState of(Requests requests, Operation started) {
    RequestState request = new RequestState(requests);
    request.activate(started);
    return request;
  }

  /**
   * Returns a request that can stand for any number of operations that were complete when their
   * calls returned. It stays active whatever is done with it.
   */
  public static RequestState shared(Requests requests) {
    RequestState request = new RequestState(requests);
    request.operation = Operation.DONE;
    request.isShared = true;
    return request;
  }

  public final boolean isShared() {
    return isShared;
  }

  /** Returns a persistent request, which is not active. {@link #start} calls the function. */
  public static RequestState persistent(Requests requests, Supplier<Operation> starter) {
    RequestState request = new RequestState(requests);
    request.starter = starter;
    request.origin = requests.open == null ? null : requests.open.here();
    return request;
  }

  /** The operation, for the calls of {@link Requests} that take several; null unless active. */
  public final @Nullable Operation operation() {
    return operation;
  }

  /** The function that starts a persistent request; null for any other. */
  public final @Nullable Supplier<Operation> starter() {
    return starter;
  }

  public final boolean isPersistent() {
    return starter != null;
  }

  public final boolean isNull() {
    return operation == null && starter == null;
  }

  /** {@code MPI_Start}. */
  public final void start() {
    if (starter == null) {
      throw new CallException(
          ErrorClass.REQUEST,
          operation == null ? "the request was freed" : "the request is not persistent");
    }
    if (operation != null) {
      throw new CallException(ErrorClass.REQUEST, "the request is active; complete it first");
    }
    activate(starter.get());
  }

  /** Makes progress, and returns whether {@link #complete} would return without waiting. */
  public final boolean test() {
    Operation active = operation;
    return active == null || requests.test(active);
  }

  /**
   * {@code MPI_Request_get_status}, for a request that has passed a test. It stays active.
   *
   * @param status is shown the operation, also if that has failed
   * @return whether the request is active; if not, its status is the empty one
   * @throws CallException if the operation has failed
   */
  public final boolean inspect(Consumer<Operation> status) {
    Operation active = operation;
    if (active == null) {
      return false;
    }
    describe(active, status);
    CallException error = active.error();
    if (error != null) {
      throw error;
    }
    return true;
  }

  /**
   * {@code MPI_Wait}. It works like {@link #inspect}, but waits first, and leaves the request
   * inactive. Until then another thread may cancel it.
   */
  public final boolean complete(Consumer<Operation> status) {
    Operation active = operation;
    if (active == null) {
      return false;
    }
    if (active instanceof Operation.Completed) {
      deactivate();
      status.accept(active);
      return true;
    }
    requireNotAwaited();
    if (active instanceof Transfer transfer && completeDirectly(transfer, status)) {
      return true;
    }
    awaited = true;
    try {
      requests.awaitCompletion(active);
    } finally {
      awaited = false;
    }
    deactivate();
    describe(active, status);
    finish(active);
    return true;
  }

  /**
   * Does all of {@link #complete} in one entry to the engine, unless that takes a wait or fails.
   */
  private boolean completeDirectly(Transfer transfer, Consumer<Operation> status) {
    Engine engine = requests.engine;
    engine.enter();
    try {
      if (!engine.completesDirectly(transfer) || transfer.error() != null) {
        return false;
      }
      deactivate();
      status.accept(transfer);
      transfer.release();
      return true;
    } finally {
      engine.leave();
    }
  }

  /** {@code MPI_Cancel}. It does nothing to a request that is not active. */
  public void cancel() {
    requests.cancel(this::operation);
  }

  /** {@code MPI_Request_free}. An operation that is under way goes on. */
  public final void free() {
    requireNotAwaited();
    Operation active = operation;
    starter = null;
    if (active != null) {
      deactivate();
      abandon(active);
    }
  }

  void describe(Operation complete, Consumer<Operation> status) {
    status.accept(complete);
  }

  void finish(Operation complete) {
    requests.finish(complete);
  }

  void abandon(Operation active) {
    requests.abandon(active);
  }

  final void activate(Operation started) {
    operation = started;
    OpenRequests open = requests.open;
    if (open != null && origin != null) {
      open.opened(this, origin);
    } else if (open != null) {
      open.opened(this);
    }
  }

  private void deactivate() {
    if (isShared) {
      return;
    }
    operation = null;
    if (requests.open != null) {
      requests.open.closed(this);
    }
  }

  private void requireNotAwaited() {
    if (awaited) {
      throw new CallException(ErrorClass.REQUEST, "another thread is waiting for the request");
    }
  }
}

package dev.muster.abi.request;

import static dev.muster.abi.constant.Constants.MPI_REQUEST_NULL;

import dev.muster.abi.errhandler.ObjectWithErrhandler;
import dev.muster.abi.handle.HandleTable;
import dev.muster.abi.handle.OpaqueObject;
import dev.muster.abi.process.ThisRank;
import dev.muster.check.OpenRequests;
import dev.muster.diagnosis.CallException;
import dev.muster.diagnosis.ErrorClass;
import dev.muster.engine.operation.Operation;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** An {@code MPI_Request}. It has no operation if it is persistent and not active. */
public final class Request extends OpaqueObject {
  public static final HandleTable<Request> HANDLES =
      new HandleTable<>("request", ErrorClass.REQUEST, MPI_REQUEST_NULL, _ -> null);

  final ObjectWithErrhandler startedOn;
  @Nullable Operation operation;

  private @Nullable Runnable onSuccess;

  private @Nullable Supplier<Operation> starter;

  private Request(ObjectWithErrhandler startedOn) {
    this.startedOn = startedOn;
  }

  public Request(Operation started, ObjectWithErrhandler startedOn) {
    this(startedOn);
    activate(started);
  }

  public static Request persistent(Supplier<Operation> starter, ObjectWithErrhandler startedOn) {
    Request request = new Request(startedOn);
    request.starter = starter;
    return request;
  }

  /** Looks up a request, and returns null for MPI_REQUEST_NULL. */
  public static @Nullable Request of(int handle) {
    return handle == MPI_REQUEST_NULL ? null : HANDLES.get(handle);
  }

  /** Sets an action that runs once, when the operation has succeeded. */
  public void onSuccess(Runnable action) {
    onSuccess = action;
  }

  boolean isPersistent() {
    return starter != null;
  }

  void start() {
    if (starter == null || operation != null) {
      throw new CallException(
          ErrorClass.REQUEST,
          starter == null
              ? "the request is not persistent"
              : "the request is active; complete it first");
    }
    activate(starter.get());
  }

  private void activate(Operation started) {
    operation = started;
    OpenRequests open = ThisRank.core().openRequests();
    if (open != null) {
      open.opened(this);
    }
  }

  void succeed() {
    Runnable once = onSuccess;
    onSuccess = null;
    if (once != null) {
      once.run();
    }
  }

  void deactivate() {
    operation = null;
    OpenRequests open = ThisRank.core().openRequests();
    if (open != null) {
      open.closed(this);
    }
  }
}

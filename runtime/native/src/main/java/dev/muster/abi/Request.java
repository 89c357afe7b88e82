package dev.muster.abi;

import static dev.muster.abi.Abi.MPI_REQUEST_NULL;

import dev.muster.check.OpenRequests;
import dev.muster.diagnosis.CallException;
import dev.muster.diagnosis.ErrorClass;
import dev.muster.engine.operation.Operation;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** An operation that is under way; or a persistent request, which may be between two. */
final class Request extends Handled {
  static final Handles<Request> HANDLES =
      new Handles<>("request", ErrorClass.REQUEST, MPI_REQUEST_NULL, _ -> null);

  final Owner owner;
  @Nullable Operation operation;

  /** Runs when the operation has succeeded. */
  @Nullable Runnable completion;

  private @Nullable Supplier<Operation> starter;

  private Request(Owner owner) {
    this.owner = owner;
  }

  Request(Operation started, Owner owner) {
    this(owner);
    activate(started);
  }

  static Request persistent(Supplier<Operation> starter, Owner owner) {
    Request request = new Request(owner);
    request.starter = starter;
    return request;
  }

  /** Null for MPI_REQUEST_NULL. */
  static @Nullable Request of(int handle) {
    return handle == MPI_REQUEST_NULL ? null : HANDLES.get(handle);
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
    OpenRequests open = Session.rank().openRequests();
    if (open != null) {
      open.opened(this);
    }
  }

  void succeed() {
    Runnable once = completion;
    completion = null;
    if (once != null) {
      once.run();
    }
  }

  void deactivate() {
    operation = null;
    OpenRequests open = Session.rank().openRequests();
    if (open != null) {
      open.closed(this);
    }
  }
}

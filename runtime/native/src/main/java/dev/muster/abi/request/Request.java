package dev.muster.abi.request;

import static dev.muster.abi.constant.Constants.MPI_REQUEST_NULL;

import dev.muster.abi.errhandler.Errors;
import dev.muster.abi.errhandler.ObjectWithErrhandler;
import dev.muster.abi.handle.HandleTable;
import dev.muster.abi.handle.OpaqueObject;
import dev.muster.abi.process.ThisRank;
import dev.muster.collective.schedule.PersistentCollective;
import dev.muster.diagnosis.CallException;
import dev.muster.diagnosis.ErrorClass;
import dev.muster.engine.operation.Operation;
import dev.muster.request.RequestState;
import dev.muster.request.Requests;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** An {@code MPI_Request}. */
public final class Request extends OpaqueObject {
  public static final HandleTable<Request> HANDLES =
      new HandleTable<>("request", ErrorClass.REQUEST, MPI_REQUEST_NULL, _ -> null);

  /** The one request of all operations that are complete at once, as in MPICH, and its rank. */
  private record Completed(Requests requests, int handle) {}

  private static volatile @Nullable Completed completed;

  public final RequestState state;
  final ObjectWithErrhandler startedOn;
  private @Nullable Runnable onSuccess;

  public Request(RequestState state, ObjectWithErrhandler startedOn) {
    this.state = state;
    this.startedOn = startedOn;
  }

  public Request(Operation started, ObjectWithErrhandler startedOn) {
    this(RequestState.of(ThisRank.core().requests(), started), startedOn);
  }

  /** Returns the handle of a request for an operation that has been started. */
  @SuppressWarnings("ReferenceEquality")
  public static int export(Operation started, ObjectWithErrhandler startedOn) {
    Requests requests = ThisRank.core().requests();
    if (started != Operation.DONE || requests.areTracked()) {
      return HANDLES.export(new Request(RequestState.of(requests, started), startedOn));
    }
    Completed known = completed;
    return known != null && known.requests == requests
        ? known.handle
        : exportCompleted(requests, startedOn);
  }

  /** It never fails, so it does not matter whose error handler it has. */
  private static int exportCompleted(Requests requests, ObjectWithErrhandler any) {
    int handle = HANDLES.export(new Request(RequestState.shared(requests), any));
    completed = new Completed(requests, handle);
    return handle;
  }

  public static Request persistent(Supplier<Operation> starter, ObjectWithErrhandler startedOn) {
    return new Request(RequestState.persistent(ThisRank.core().requests(), starter), startedOn);
  }

  /** Returns the request of a collective in its persistent form. */
  public static Request persistent(Operation collective, ObjectWithErrhandler startedOn) {
    return persistent(PersistentCollective.of(collective), startedOn);
  }

  /** Looks up a request, and returns null for MPI_REQUEST_NULL. */
  public static @Nullable Request of(int handle) {
    return handle == MPI_REQUEST_NULL ? null : HANDLES.get(handle);
  }

  /** Sets an action that runs once, when the operation has succeeded. */
  public void onSuccess(Runnable action) {
    onSuccess = action;
  }

  /** Whether a wait would return at once. It makes no progress. */
  public boolean isComplete() {
    return ThisRank.core()
        .engine()
        .get(
            _ -> {
              Operation active = state.operation();
              return active == null || active.isMet();
            });
  }

  /**
   * Passes an error to the handler of the object that the request was started on, and returns the
   * exception that ends the call.
   */
  public Errors.HandledException raise(CallException error) {
    return new Errors.HandledException(Errors.raise(error, startedOn));
  }

  void succeed() {
    Runnable once = onSuccess;
    if (once != null) {
      onSuccess = null;
      once.run();
    }
  }
}

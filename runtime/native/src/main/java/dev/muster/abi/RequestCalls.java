package dev.muster.abi;

import static dev.muster.abi.Abi.MPI_ERR_IN_STATUS;
import static dev.muster.abi.Abi.MPI_SUCCESS;
import static dev.muster.abi.Abi.MPI_UNDEFINED;
import static java.util.Objects.requireNonNull;

import dev.muster.diagnosis.CallException;
import dev.muster.engine.operation.Operation;
import dev.muster.request.Requests;
import org.jspecify.annotations.Nullable;

/** The wait and test families, and the other calls on requests. */
final class RequestCalls {
  static final boolean WAIT = true;
  static final boolean TEST = false;

  private RequestCalls() {}

  static void await(Numbers request, Status status) {
    complete(request, 0, status);
  }

  static void test(Numbers request, Numbers flag, Status status) {
    Operation operation = operation(request.getInt(0));
    boolean done = operation == null || Session.rank().requests().test(operation);
    flag.set(done);
    if (done) {
      complete(request, 0, status);
    }
  }

  static void requestGetStatus(int request, Numbers flag, Status status) {
    Operation operation = operation(request);
    boolean done = operation == null || Session.rank().requests().test(operation);
    flag.set(done);
    if (operation == null) {
      status.empty();
    } else if (done) {
      status.describe(operation);
      Request.HANDLES.get(request).succeed();
    }
  }

  static void waitany(int count, Numbers requests, Numbers index, Status status) {
    any(
        Session.rank().requests().firstComplete(operations(count, requests), WAIT),
        requests,
        index,
        status);
  }

  static void testany(int count, Numbers requests, Numbers index, Numbers flag, Status status) {
    int first = Session.rank().requests().firstComplete(operations(count, requests), TEST);
    flag.set(first != Requests.NONE_COMPLETE);
    any(first, requests, index, status);
  }

  private static void any(int first, Numbers requests, Numbers index, Status status) {
    index.set(first < 0 ? MPI_UNDEFINED : first);
    if (first >= 0) {
      complete(requests, first, status);
    } else if (first == Requests.NONE_ACTIVE) {
      status.empty();
    }
  }

  static void waitall(int count, Numbers requests, Status statuses) {
    completeEach(requests.length(count), null, requests, statuses);
  }

  static void testall(int count, Numbers requests, Numbers flag, Status statuses) {
    boolean done = Session.rank().requests().testAll(operations(count, requests));
    flag.set(done);
    if (done) {
      waitall(count, requests, statuses);
    }
  }

  static void some(
      boolean wait,
      int count,
      Numbers requests,
      Numbers outcount,
      Numbers indices,
      Status statuses) {
    int[] done = Session.rank().requests().allComplete(operations(count, requests), wait);
    outcount.set(done == null ? MPI_UNDEFINED : done.length);
    if (done != null) {
      indices.fill(done, done.length);
      completeEach(done.length, done, requests, statuses);
    }
  }

  /** Goes on past an error, so that no buffer is still in use when the call returns. */
  private static void completeEach(
      int count, int @Nullable [] indices, Numbers requests, Status statuses) {
    Owner blamed = null;
    String first = "";
    for (int i = 0; i < count; i++) {
      int index = indices == null ? i : indices[i];
      Request request = Request.of(requests.getInt(index));
      CallException error = finish(request, statuses.at(i));
      release(request, requests, index);
      int code = error == null ? MPI_SUCCESS : Errors.code(error);
      if (error != null && blamed == null) {
        blamed = requireNonNull(request).owner;
        first = Errors.text(code) + ", in request " + index;
        for (int earlier = 0; earlier < i; earlier++) {
          statuses.at(earlier).setError(MPI_SUCCESS);
        }
      }
      if (blamed != null) {
        statuses.at(i).setError(code);
      }
    }
    if (blamed != null) {
      // Programs compare this code with the class itself, so only a fatal one has a message.
      boolean fatal = blamed.errhandler.isFatal();
      throw new Errors.Raised(
          Errors.handle(
              fatal ? Errors.remember(MPI_ERR_IN_STATUS, first) : MPI_ERR_IN_STATUS, blamed));
    }
  }

  private static void complete(Numbers requests, int index, Status status) {
    Request request = Request.of(requests.getInt(index));
    try {
      complete(request, status);
    } finally {
      release(request, requests, index);
    }
  }

  static void complete(@Nullable Request request, Status status) {
    CallException error = finish(request, status);
    if (error != null) {
      throw new Errors.Raised(Errors.raise(error, requireNonNull(request).owner));
    }
  }

  private static @Nullable CallException finish(@Nullable Request request, Status status) {
    Operation operation = request == null ? null : request.operation;
    if (request == null || operation == null) {
      status.empty();
      return null;
    }
    try {
      Requests core = Session.rank().requests();
      core.awaitCompletion(operation);
      request.deactivate();
      status.describe(operation);
      core.finish(operation);
    } catch (CallException e) {
      return e;
    }
    request.succeed();
    return null;
  }

  private static void release(@Nullable Request request, Numbers requests, int index) {
    if (request != null && !request.isPersistent()) {
      Request.HANDLES.release(request, requests, index);
    }
  }

  static void start(Numbers request) {
    startall(1, request);
  }

  static void startall(int count, Numbers requests) {
    for (int i = 0; i < requests.length(count); i++) {
      Request request = Request.HANDLES.get(requests.getInt(i));
      try {
        request.start();
      } catch (CallException e) {
        throw new Errors.Raised(Errors.raise(e, request.owner));
      }
    }
  }

  static void cancel(Numbers handle) {
    Request request = Request.HANDLES.get(handle.getInt(0));
    Session.rank().requests().cancel(() -> request.operation);
  }

  static void requestFree(Numbers handle) {
    Request request = Request.HANDLES.get(handle.getInt(0));
    Operation operation = request.operation;
    if (operation != null) {
      request.deactivate();
      Session.rank().requests().abandon(operation);
    }
    Request.HANDLES.release(request, handle, 0);
  }

  private static @Nullable Operation operation(int handle) {
    Request request = Request.of(handle);
    return request == null ? null : request.operation;
  }

  private static @Nullable Operation[] operations(int count, Numbers requests) {
    @Nullable Operation[] operations = new Operation[requests.length(count)];
    for (int i = 0; i < count; i++) {
      operations[i] = operation(requests.getInt(i));
    }
    return operations;
  }
}

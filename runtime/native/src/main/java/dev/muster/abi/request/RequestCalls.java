package dev.muster.abi.request;

import static dev.muster.abi.constant.Constants.MPI_ERR_IN_STATUS;
import static dev.muster.abi.constant.Constants.MPI_SUCCESS;
import static dev.muster.abi.constant.Constants.MPI_UNDEFINED;
import static java.util.Objects.requireNonNull;

import dev.muster.abi.argument.IntegerPointer;
import dev.muster.abi.errhandler.Errors;
import dev.muster.abi.errhandler.ObjectWithErrhandler;
import dev.muster.abi.process.ThisRank;
import dev.muster.diagnosis.CallException;
import dev.muster.engine.operation.Operation;
import dev.muster.request.Requests;
import org.jspecify.annotations.Nullable;

/** The calls that wait for, test, start, cancel and free requests. */
public final class RequestCalls {
  public static final boolean WAIT = true;
  public static final boolean TEST = false;

  private RequestCalls() {}

  public static void await(IntegerPointer request, StatusPointer status) {
    complete(request, 0, status);
  }

  public static void test(IntegerPointer request, IntegerPointer flag, StatusPointer status) {
    Operation operation = operation(request.getInt(0));
    boolean done = operation == null || ThisRank.core().requests().test(operation);
    flag.set(done);
    if (done) {
      complete(request, 0, status);
    }
  }

  public static void requestGetStatus(int request, IntegerPointer flag, StatusPointer status) {
    Operation operation = operation(request);
    boolean done = operation == null || ThisRank.core().requests().test(operation);
    flag.set(done);
    if (operation == null) {
      status.setEmpty();
    } else if (done) {
      status.describe(operation);
      Request.HANDLES.get(request).succeed();
    }
  }

  public static void waitany(
      int count, IntegerPointer requests, IntegerPointer index, StatusPointer status) {
    completeAny(
        ThisRank.core().requests().firstComplete(operations(count, requests), WAIT),
        requests,
        index,
        status);
  }

  public static void testany(
      int count,
      IntegerPointer requests,
      IntegerPointer index,
      IntegerPointer flag,
      StatusPointer status) {
    int first = ThisRank.core().requests().firstComplete(operations(count, requests), TEST);
    flag.set(first != Requests.NONE_COMPLETE);
    completeAny(first, requests, index, status);
  }

  private static void completeAny(
      int first, IntegerPointer requests, IntegerPointer index, StatusPointer status) {
    index.set(first < 0 ? MPI_UNDEFINED : first);
    if (first >= 0) {
      complete(requests, first, status);
    } else if (first == Requests.NONE_ACTIVE) {
      status.setEmpty();
    }
  }

  public static void waitall(int count, IntegerPointer requests, StatusPointer statuses) {
    completeEach(requests.length(count), null, requests, statuses);
  }

  public static void testall(
      int count, IntegerPointer requests, IntegerPointer flag, StatusPointer statuses) {
    boolean done = ThisRank.core().requests().testAll(operations(count, requests));
    flag.set(done);
    if (done) {
      waitall(count, requests, statuses);
    }
  }

  public static void some(
      boolean wait,
      int count,
      IntegerPointer requests,
      IntegerPointer outcount,
      IntegerPointer indices,
      StatusPointer statuses) {
    int[] done = ThisRank.core().requests().allComplete(operations(count, requests), wait);
    outcount.set(done == null ? MPI_UNDEFINED : done.length);
    if (done != null) {
      indices.fill(done, done.length);
      completeEach(done.length, done, requests, statuses);
    }
  }

  /**
   * Completes all requests even after an error, so that no buffer is in use when the call returns.
   */
  private static void completeEach(
      int count, int @Nullable [] indices, IntegerPointer requests, StatusPointer statuses) {
    ObjectWithErrhandler failedOn = null;
    String firstError = "";
    for (int i = 0; i < count; i++) {
      int index = indices == null ? i : indices[i];
      Request request = Request.of(requests.getInt(index));
      CallException error = finish(request, statuses.at(i));
      release(request, requests, index);
      int code = error == null ? MPI_SUCCESS : Errors.code(error);
      if (error != null && failedOn == null) {
        failedOn = requireNonNull(request).startedOn;
        firstError = Errors.text(code) + ", in request " + index;
        for (int earlier = 0; earlier < i; earlier++) {
          statuses.at(earlier).setError(MPI_SUCCESS);
        }
      }
      if (failedOn != null) {
        statuses.at(i).setError(code);
      }
    }
    if (failedOn != null) {
      // Programs compare this code with MPI_ERR_IN_STATUS, so only a fatal error gets a code with a
      // message.
      boolean fatal = failedOn.errhandler().isFatal();
      throw new Errors.HandledException(
          Errors.handle(
              fatal ? Errors.CODES.newCode(MPI_ERR_IN_STATUS, firstError) : MPI_ERR_IN_STATUS,
              failedOn));
    }
  }

  private static void complete(IntegerPointer requests, int index, StatusPointer status) {
    Request request = Request.of(requests.getInt(index));
    try {
      complete(request, status);
    } finally {
      release(request, requests, index);
    }
  }

  public static void complete(@Nullable Request request, StatusPointer status) {
    CallException error = finish(request, status);
    if (error != null) {
      throw new Errors.HandledException(Errors.raise(error, requireNonNull(request).startedOn));
    }
  }

  private static @Nullable CallException finish(@Nullable Request request, StatusPointer status) {
    Operation operation = request == null ? null : request.operation;
    if (request == null || operation == null) {
      status.setEmpty();
      return null;
    }
    try {
      Requests core = ThisRank.core().requests();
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

  private static void release(@Nullable Request request, IntegerPointer requests, int index) {
    if (request != null && !request.isPersistent()) {
      Request.HANDLES.release(request, requests, index);
    }
  }

  public static void start(IntegerPointer request) {
    startall(1, request);
  }

  public static void startall(int count, IntegerPointer requests) {
    for (int i = 0; i < requests.length(count); i++) {
      Request request = Request.HANDLES.get(requests.getInt(i));
      try {
        request.start();
      } catch (CallException e) {
        throw new Errors.HandledException(Errors.raise(e, request.startedOn));
      }
    }
  }

  public static void cancel(IntegerPointer handle) {
    Request request = Request.HANDLES.get(handle.getInt(0));
    ThisRank.core().requests().cancel(() -> request.operation);
  }

  public static void requestFree(IntegerPointer handle) {
    Request request = Request.HANDLES.get(handle.getInt(0));
    Operation operation = request.operation;
    if (operation != null) {
      request.deactivate();
      ThisRank.core().requests().abandon(operation);
    }
    Request.HANDLES.release(request, handle, 0);
  }

  private static @Nullable Operation operation(int handle) {
    Request request = Request.of(handle);
    return request == null ? null : request.operation;
  }

  private static @Nullable Operation[] operations(int count, IntegerPointer requests) {
    @Nullable Operation[] operations = new Operation[requests.length(count)];
    for (int i = 0; i < count; i++) {
      operations[i] = operation(requests.getInt(i));
    }
    return operations;
  }
}

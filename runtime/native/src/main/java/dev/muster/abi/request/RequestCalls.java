package dev.muster.abi.request;

import static dev.muster.abi.constant.Constants.MPI_ERR_IN_STATUS;
import static dev.muster.abi.constant.Constants.MPI_REQUEST_NULL;
import static dev.muster.abi.constant.Constants.MPI_SUCCESS;
import static dev.muster.abi.constant.Constants.MPI_UNDEFINED;
import static java.util.Objects.requireNonNull;

import dev.muster.abi.argument.IntegerPointer;
import dev.muster.abi.errhandler.Errors;
import dev.muster.abi.errhandler.ObjectWithErrhandler;
import dev.muster.abi.process.ThisRank;
import dev.muster.diagnosis.CallException;
import dev.muster.diagnosis.ErrorClass;
import dev.muster.engine.operation.Operation;
import dev.muster.request.Requests;
import org.jspecify.annotations.Nullable;

/** The calls that wait for, test, start, cancel and free requests. */
public final class RequestCalls {
  /** How a call treats the requests that it is given. */
  public enum Completion {
    WAIT,
    TEST,
    /** It tests them, and leaves them active, as {@code MPI_Request_get_status} does. */
    INSPECT
  }

  public static final Completion WAIT = Completion.WAIT;
  public static final Completion TEST = Completion.TEST;
  public static final Completion INSPECT = Completion.INSPECT;

  private RequestCalls() {}

  public static void await(IntegerPointer request, StatusPointer status) {
    complete(WAIT, request, 0, status);
  }

  public static void test(IntegerPointer request, IntegerPointer flag, StatusPointer status) {
    boolean done = test(Request.of(request.getInt(0)));
    flag.set(done);
    if (done) {
      complete(TEST, request, 0, status);
    }
  }

  public static void requestGetStatus(int handle, IntegerPointer flag, StatusPointer status) {
    Request request = Request.of(handle);
    boolean done = test(request);
    flag.set(done);
    if (done) {
      complete(INSPECT, request, status);
    }
  }

  private static boolean test(@Nullable Request request) {
    try {
      return request == null || request.state.test();
    } catch (CallException e) {
      throw requireNonNull(request).raise(e);
    }
  }

  public static void waitany(
      int count, IntegerPointer requests, IntegerPointer index, StatusPointer status) {
    int first = ThisRank.core().requests().firstComplete(operations(count, requests), true);
    completeAny(WAIT, first, requests, index, status);
  }

  public static void any(
      Completion how,
      int count,
      IntegerPointer requests,
      IntegerPointer index,
      IntegerPointer flag,
      StatusPointer status) {
    int first = ThisRank.core().requests().firstComplete(operations(count, requests), false);
    flag.set(first != Requests.NONE_COMPLETE);
    completeAny(how, first, requests, index, status);
  }

  private static void completeAny(
      Completion how,
      int first,
      IntegerPointer requests,
      IntegerPointer index,
      StatusPointer status) {
    index.set(first < 0 ? MPI_UNDEFINED : first);
    if (first >= 0) {
      complete(how, requests, first, status);
    } else if (first == Requests.NONE_ACTIVE) {
      status.setEmpty();
    }
  }

  public static void waitall(int count, IntegerPointer requests, StatusPointer statuses) {
    Requests core = ThisRank.core().requests();
    if (core.hasPolled()) {
      core.pollUntilComplete(operations(count, requests));
    }
    completeEach(WAIT, requests.length(count), null, requests, statuses);
  }

  public static void all(
      Completion how,
      int count,
      IntegerPointer requests,
      IntegerPointer flag,
      StatusPointer statuses) {
    boolean done = ThisRank.core().requests().testAll(operations(count, requests));
    flag.set(done);
    if (done) {
      completeEach(how, count, null, requests, statuses);
    }
  }

  public static void some(
      Completion how,
      int count,
      IntegerPointer requests,
      IntegerPointer outcount,
      IntegerPointer indices,
      StatusPointer statuses) {
    int[] done = ThisRank.core().requests().allComplete(operations(count, requests), how == WAIT);
    outcount.set(done == null ? MPI_UNDEFINED : done.length);
    if (done != null) {
      indices.fill(done, done.length);
      completeEach(how, done.length, done, requests, statuses);
    }
  }

  /**
   * Completes all requests even after an error, so that no buffer is in use when the call returns.
   * The statuses get error codes only if there is an error, but as in MPICH, those of {@code
   * MPI_Waitall} always do.
   */
  private static void completeEach(
      Completion how,
      int count,
      int @Nullable [] indices,
      IntegerPointer requests,
      StatusPointer statuses) {
    boolean isWaitall = how == WAIT && indices == null;
    ObjectWithErrhandler failedOn = null;
    String firstError = "";
    for (int i = 0; i < count; i++) {
      int index = indices == null ? i : indices[i];
      Request request = Request.of(requests.getInt(index));
      StatusPointer status = statuses.at(i);
      CallException error = finish(how, request, status);
      release(how, request, requests, index);
      int code = error == null ? MPI_SUCCESS : Errors.code(error);
      if (error != null && failedOn == null) {
        failedOn = requireNonNull(request).startedOn;
        firstError = describeFirstError(code, index, statuses, i);
      }
      if (isWaitall || failedOn != null) {
        status.setError(code);
      }
    }
    if (failedOn != null) {
      throw errorInStatus(failedOn, firstError);
    }
  }

  /** Also marks the statuses before that of the failed request as successful. */
  private static String describeFirstError(
      int code, int index, StatusPointer statuses, int earlier) {
    for (int i = 0; i < earlier; i++) {
      statuses.at(i).setError(MPI_SUCCESS);
    }
    return Errors.text(code) + ", in request " + index;
  }

  /**
   * Programs compare the code with MPI_ERR_IN_STATUS, so only a fatal error gets one with a
   * message.
   */
  private static Errors.HandledException errorInStatus(
      ObjectWithErrhandler failedOn, String first) {
    boolean fatal = failedOn.errorTarget().errhandler().isFatal();
    return new Errors.HandledException(
        Errors.handle(
            fatal ? Errors.CODES.newCode(MPI_ERR_IN_STATUS, first) : MPI_ERR_IN_STATUS, failedOn));
  }

  private static void complete(
      Completion how, IntegerPointer requests, int index, StatusPointer status) {
    Request request = Request.of(requests.getInt(index));
    try {
      complete(how, request, status);
    } finally {
      release(how, request, requests, index);
    }
  }

  /** Waits for a request that has no handle. */
  public static void complete(Request request, StatusPointer status) {
    complete(WAIT, request, status);
  }

  private static void complete(Completion how, @Nullable Request request, StatusPointer status) {
    CallException error = finish(how, request, status);
    if (error != null) {
      throw requireNonNull(request).raise(error);
    }
  }

  private static @Nullable CallException finish(
      Completion how, @Nullable Request request, StatusPointer status) {
    try {
      if (request != null
          && (how == INSPECT ? request.state.inspect(status) : request.state.complete(status))) {
        request.succeed();
      } else {
        status.setEmpty();
      }
      return null;
    } catch (CallException e) {
      return e;
    }
  }

  private static void release(
      Completion how, @Nullable Request request, IntegerPointer requests, int index) {
    if (request != null && request.state.isNull()) {
      Request.HANDLES.release(request, requests, index);
    } else if (request != null && request.state.isShared() && how != INSPECT) {
      requests.set(index, MPI_REQUEST_NULL);
    }
  }

  public static void start(IntegerPointer request) {
    startall(1, request);
  }

  public static void startall(int count, IntegerPointer requests) {
    for (int i = 0; i < requests.length(count); i++) {
      Request request = Request.HANDLES.get(requests.getInt(i));
      try {
        request.state.start();
      } catch (CallException e) {
        throw request.raise(e);
      }
    }
  }

  public static void cancel(IntegerPointer handle) {
    Request request = Request.HANDLES.get(handle.getInt(0));
    if (request.state.isPersistent() && request.state.operation() == null) {
      throw request.raise(new CallException(ErrorClass.REQUEST, "the request is not active"));
    }
    try {
      request.state.cancel();
    } catch (CallException e) {
      throw request.raise(e);
    }
  }

  public static void requestFree(IntegerPointer handle) {
    Request request = Request.HANDLES.get(handle.getInt(0));
    if (request.state.isNull()) {
      throw new CallException(ErrorClass.REQUEST, "the request was freed already");
    }
    try {
      request.state.free();
    } catch (CallException e) {
      throw request.raise(e);
    } finally {
      release(WAIT, request, handle, 0);
    }
  }

  private static @Nullable Operation[] operations(int count, IntegerPointer requests) {
    @Nullable Operation[] operations = new Operation[requests.length(count)];
    for (int i = 0; i < count; i++) {
      Request request = Request.of(requests.getInt(i));
      operations[i] = request == null ? null : request.state.operation();
    }
    return operations;
  }
}

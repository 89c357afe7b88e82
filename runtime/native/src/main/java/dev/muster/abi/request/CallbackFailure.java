package dev.muster.abi.request;

import static dev.muster.abi.constant.Constants.MPI_SUCCESS;

import dev.muster.abi.errhandler.Errors;
import dev.muster.abi.process.Downcalls;
import dev.muster.diagnosis.CallException;
import dev.muster.diagnosis.ErrorClass;

/** The error code that a function of a generalized request has returned, as an error's cause. */
public final class CallbackFailure extends RuntimeException {
  private static final long serialVersionUID = 1;

  private final int code;

  private CallbackFailure(int code) {
    super(null, null, false, false);
    this.code = code;
  }

  /** Fails the call unless a function has returned MPI_SUCCESS. */
  public static void check(String function, long returned) {
    int code = Downcalls.returnedCode(returned);
    if (code != MPI_SUCCESS) {
      throw new CallException(
          ErrorClass.OTHER,
          "the request's " + function + " returned the error " + code,
          new CallbackFailure(code));
    }
  }

  /** Returns the code of a request's error. The standard passes a function's code on as it is. */
  static int code(CallException error) {
    return error.getCause() instanceof CallbackFailure failure ? failure.code : Errors.code(error);
  }
}

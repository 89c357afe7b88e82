package dev.muster.abi.errhandler;

import static dev.muster.abi.constant.Constants.MPI_ERR_INTERN;
import static dev.muster.abi.constant.Constants.MPI_ERR_LASTCODE;
import static dev.muster.abi.constant.Constants.MPI_ERR_UNKNOWN;

import dev.muster.abi.constant.ErrorClasses;
import dev.muster.abi.process.CallingThread;
import dev.muster.abi.process.ThisRank;
import dev.muster.diagnosis.CallException;
import dev.muster.diagnosis.CallSite;
import dev.muster.diagnosis.Diagnosis;
import dev.muster.diagnosis.ErrorClass;
import dev.muster.errhandler.ErrorCodes;
import dev.muster.errhandler.FatalErrors;

/** Turns the core's errors into error codes, and passes those to error handlers. */
public final class Errors {
  public static final ErrorCodes CODES = new ErrorCodes(MPI_ERR_LASTCODE, MPI_ERR_UNKNOWN);

  private Errors() {}

  /** Ends a call whose error has been passed to a handler already. */
  public static final class HandledException extends RuntimeException {
    private static final long serialVersionUID = 1;
    public final int code;

    public HandledException(int code) {
      super(null, null, false, false);
      this.code = code;
    }
  }

  /** Passes an error to an object's handler. It returns the error's code, unless the job ends. */
  public static int raise(CallException error, ObjectWithErrhandler object) {
    return handle(code(error), object);
  }

  public static int handle(int code, ObjectWithErrhandler object) {
    ObjectWithErrhandler target = object.errorTarget();
    return target.errhandler().invoke(target, code);
  }

  /** Ends the job for an error that no call can return. */
  public static int endJob(CallException error) {
    int code = code(error);
    endJob(code);
    return code;
  }

  static void endJob(int code) {
    CallSite site = CallingThread.current().site();
    String call = CallingThread.current().call();
    // A code that the program made or chose has a text that names no call.
    String text = text(code).startsWith("MPI") ? text(code) : call + ": " + text(code);
    String where = site.source().isEmpty() ? "" : " The call is at " + site.source() + ".";
    FatalErrors.failWithDiagnosis(
        ThisRank.WORLD_MODEL,
        new Diagnosis("MpiError", text + (text.endsWith(".") ? "" : ".") + where, ""));
  }

  /** Ends the job after a bug in the library, or when the JVM has run out of a resource. */
  @SuppressWarnings("CatchAndPrintStackTrace")
  public static int endJobAfterFault(Throwable fault) {
    boolean outOfMemory = fault instanceof OutOfMemoryError;
    if (!outOfMemory) {
      fault.printStackTrace();
    }
    FatalErrors.failWithDiagnosis(
        ThisRank.WORLD_MODEL,
        new Diagnosis(
            "MpiError",
            CallingThread.current().call() + " met " + fault + ".",
            outOfMemory
                ? "Its heap is set by -Xmx in MUSTER_JVM_OPTIONS, or else by the memory and ulimit -v."
                : ""));
    return MPI_ERR_INTERN;
  }

  /** Returns the error of a call that fails with the code which the program's callback returned. */
  public static CallException returnedByCallback(int code) {
    return new CallException(
        ErrorClass.OTHER, "a callback returned the error " + code, new ReturnedCode(code));
  }

  private static final class ReturnedCode extends Exception {
    private static final long serialVersionUID = 1;
    final int code;

    ReturnedCode(int code) {
      super(null, null, false, false);
      this.code = code;
    }
  }

  public static int code(CallException error) {
    if (error.getCause() instanceof ReturnedCode returned) {
      return returned.code;
    }
    return CODES.newCode(
        ErrorClasses.number(error.errorClass()),
        CallingThread.current().call() + ": " + error.getMessage());
  }

  /** Returns the text of MPI_Error_string. A code whose message is forgotten gets its class's. */
  public static String text(int code) {
    String meaning = ErrorClasses.meaning(CODES.classOf(code));
    return CODES.message(code).orElse(meaning.isEmpty() ? "Error code " + code : meaning);
  }
}

package mpi;

import dev.muster.diagnosis.CallException;
import dev.muster.diagnosis.CallSite;
import java.util.Arrays;

/** The error of an MPI call. Its message names the call and the cause. It is unchecked. */
public final class MPIException extends RuntimeException {
  private static final long serialVersionUID = 1;

  private final int errorClass;

  /** Creates an error of class {@link MPI#ERR_OTHER}. */
  public MPIException(String message) {
    super(message);
    this.errorClass = MPI.ERR_OTHER;
  }

  /** Creates an error of class {@link MPI#ERR_OTHER}. */
  public MPIException(Throwable cause) {
    super(cause);
    this.errorClass = MPI.ERR_OTHER;
  }

  /** Creates an exception that names the program's call, and whose stack trace begins there. */
  MPIException(CallException error) {
    this(error, new Throwable().getStackTrace());
  }

  private MPIException(CallException error, StackTraceElement[] stack) {
    int entry = CallSite.entry(stack);
    String call = entry < 0 ? "" : CallSite.callName(stack[entry]) + ": ";
    super(call + error.getMessage(), error.getCause());
    this.errorClass = Errors.code(error.errorClass());
    setStackTrace(Arrays.copyOfRange(stack, entry + 1, stack.length));
  }

  /** Returns the same as {@link #getErrorClass}. The details are in the message. */
  public int getErrorCode() {
    return errorClass;
  }

  /** Returns one of the {@code MPI.ERR_} constants. */
  public int getErrorClass() {
    return errorClass;
  }
}

package mpi;

import dev.muster.check.Arguments;
import dev.muster.diagnosis.CallException;
import dev.muster.diagnosis.ErrorClass;
import dev.muster.errhandler.ErrorHandler;
import dev.muster.errhandler.FatalErrors;
import dev.muster.errhandler.RaisedError;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** An error handler, which is {@link MPI#ERRORS_RETURN} or {@link MPI#ERRORS_ARE_FATAL}. */
public final class Errhandler {
  // They are defined here because the constants of MPI use them while that class is initialized.
  static final Errhandler RETURN = new Errhandler(ErrorHandler.errorsReturn());
  static final Errhandler FATAL = new Errhandler(ErrorHandler.errorsAreFatal());

  private final ErrorHandler<RaisedException> core;

  private Errhandler(ErrorHandler<RaisedException> core) {
    this.core = core;
  }

  static Errhandler checked(@Nullable Errhandler errhandler) {
    return Arguments.given("errhandler", errhandler);
  }

  /** Returns the exception for the caller to throw, unless the job ends here. */
  MPIException raise(CallException error) {
    MPIException exception = new MPIException(error);
    core.handle(new RaisedException(exception, exception.getErrorClass()));
    return exception;
  }

  void run(Runnable call) {
    try {
      call.run();
    } catch (CallException e) {
      throw raise(e);
    }
  }

  <T extends @Nullable Object> T get(Supplier<T> call) {
    try {
      return call.get();
    } catch (CallException e) {
      throw raise(e);
    }
  }

  /** Handles an error that the program raises. Unless it is fatal, nothing happens. */
  void call(int errorCode) {
    String message = "the program raised error code " + errorCode;
    MPIException exception = new MPIException(new CallException(ErrorClass.OTHER, message));
    core.handle(new RaisedException(exception, errorCode));
  }

  /** An exception, and the code that the job exits with if it is fatal. */
  private record RaisedException(MPIException exception, int errorCode) implements RaisedError {
    @Override
    public void endJob() {
      FatalErrors.abortWithStackTrace(ThisRank.WORLD_MODEL, exception, errorCode);
    }
  }

  /** Returns the handler's name, such as {@code MPI.ERRORS_RETURN}. */
  @Override
  public String toString() {
    return core.isFatal() ? "MPI.ERRORS_ARE_FATAL" : "MPI.ERRORS_RETURN";
  }
}

package dev.muster.abi.errhandler;

import static dev.muster.abi.constant.Constants.MPI_ERRHANDLER_NULL;
import static dev.muster.abi.constant.Constants.MPI_ERRORS_ABORT;
import static dev.muster.abi.constant.Constants.MPI_ERRORS_ARE_FATAL;
import static dev.muster.abi.constant.Constants.MPI_ERRORS_RETURN;

import dev.muster.abi.handle.HandleTable;
import dev.muster.abi.handle.OpaqueObject;
import dev.muster.abi.process.Downcalls;
import dev.muster.diagnosis.ErrorClass;
import dev.muster.errhandler.ErrorHandler;
import dev.muster.errhandler.RaisedError;
import dev.muster.settings.InitialErrhandler;
import java.util.function.ObjIntConsumer;
import org.jspecify.annotations.Nullable;

/** An {@code MPI_Errhandler}. */
public final class Errhandler extends OpaqueObject {
  /** MPICH's handler for its C++ bindings, which throw when a call returns an error. */
  private static final int THROW_EXCEPTIONS = 0x54000002;

  public static final HandleTable<Errhandler> HANDLES =
      new HandleTable<>(
          "error handler", ErrorClass.ARG, MPI_ERRHANDLER_NULL, Errhandler::predefined);
  public static final Errhandler FATAL = HANDLES.get(MPI_ERRORS_ARE_FATAL);

  /** The handler that the launch chose for the predefined communicators. */
  public static final Errhandler INITIAL =
      HANDLES.get(
          switch (InitialErrhandler.of(System.getenv())) {
            case MPI_ERRORS_ARE_FATAL -> MPI_ERRORS_ARE_FATAL;
            case MPI_ERRORS_ABORT -> MPI_ERRORS_ABORT;
            case MPI_ERRORS_RETURN -> MPI_ERRORS_RETURN;
          });

  private final ErrorHandler<RaisedCode> core;

  private Errhandler(ErrorHandler<RaisedCode> core) {
    this.core = core;
  }

  private static @Nullable Errhandler predefined(int handle) {
    return switch (handle) {
      case MPI_ERRORS_ARE_FATAL, MPI_ERRORS_ABORT -> new Errhandler(ErrorHandler.errorsAreFatal());
      case MPI_ERRORS_RETURN, THROW_EXCEPTIONS -> new Errhandler(ErrorHandler.errorsReturn());
      default -> null;
    };
  }

  /** Creates a handler that calls the program's function at this address. */
  static Errhandler calling(long function) {
    return calling(
        (object, code) ->
            Downcalls.callWithPointers(
                new long[] {Downcalls.handle(object.handle()), Downcalls.errorCode(code)},
                at -> Downcalls.call(function, at, at + Long.BYTES)));
  }

  /** Creates a handler that runs Java code. The object's handle is valid while it does. */
  public static Errhandler calling(ObjIntConsumer<ObjectWithErrhandler> function) {
    return new Errhandler(
        ErrorHandler.calling(
            error -> error.object.whileRetained(() -> function.accept(error.object, error.code))));
  }

  public boolean isFatal() {
    return core.isFatal();
  }

  void invoke(ObjectWithErrhandler object, int code) {
    core.handle(new RaisedCode(object, code));
  }

  /** An error code, and the object on which it was raised. */
  private record RaisedCode(ObjectWithErrhandler object, int code) implements RaisedError {
    @Override
    public void endJob() {
      Errors.endJob(code);
    }
  }
}

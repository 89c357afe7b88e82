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
import java.util.function.ObjIntConsumer;
import org.jspecify.annotations.Nullable;

/** An {@code MPI_Errhandler}. */
public final class Errhandler extends OpaqueObject {
  public static final HandleTable<Errhandler> HANDLES =
      new HandleTable<>(
          "error handler", ErrorClass.ARG, MPI_ERRHANDLER_NULL, Errhandler::predefined);
  public static final Errhandler FATAL = HANDLES.get(MPI_ERRORS_ARE_FATAL);

  /** The C++ bindings throw an exception when the C function has returned its code. */
  private static final int THROW_EXCEPTIONS = 0x54000002;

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
    return new Errhandler(ErrorHandler.calling(error -> error.passTo(function)));
  }

  /** Creates a handler that passes the object and the code to a function. */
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

    private void passTo(long function) {
      object.whileRetained(
          () ->
              Downcalls.callWithPointers(
                  new long[] {Downcalls.handle(object.handle()), Downcalls.errorCode(code)},
                  at -> Downcalls.call(function, at, at + Long.BYTES)));
    }
  }
}

package dev.muster.abi.errhandler;

import static dev.muster.abi.constant.Constants.MPI_ERRHANDLER_NULL;
import static dev.muster.abi.constant.Constants.MPI_ERRORS_ABORT;
import static dev.muster.abi.constant.Constants.MPI_ERRORS_ARE_FATAL;
import static dev.muster.abi.constant.Constants.MPI_ERRORS_RETURN;

import dev.muster.abi.handle.HandleTable;
import dev.muster.abi.handle.OpaqueObject;
import dev.muster.abi.process.Downcalls;
import dev.muster.diagnosis.CallException;
import dev.muster.diagnosis.ErrorClass;
import dev.muster.errhandler.ErrorHandler;
import dev.muster.errhandler.RaisedError;
import dev.muster.settings.InitialErrhandler;
import java.util.Locale;
import java.util.function.Consumer;
import java.util.function.ObjIntConsumer;
import org.jspecify.annotations.Nullable;

/** An {@code MPI_Errhandler}. */
public final class Errhandler extends OpaqueObject {
  /** MPICH's handler for its C++ bindings, which throw when a call returns an error. */
  private static final int THROW_EXCEPTIONS = 0x54000002;

  public static final HandleTable<Errhandler> HANDLES =
      new HandleTable<>(
          "error handler", ErrorClass.ERRHANDLER, MPI_ERRHANDLER_NULL, Errhandler::predefined);
  public static final Errhandler FATAL = HANDLES.get(MPI_ERRORS_ARE_FATAL);

  /** The handler that the launch chose for the predefined communicators. */
  public static final Errhandler INITIAL =
      HANDLES.get(
          switch (InitialErrhandler.of(System.getenv())) {
            case MPI_ERRORS_ARE_FATAL -> MPI_ERRORS_ARE_FATAL;
            case MPI_ERRORS_ABORT -> MPI_ERRORS_ABORT;
            case MPI_ERRORS_RETURN -> MPI_ERRORS_RETURN;
          });

  /** The kinds of object for which a program creates handlers. */
  public enum Kind {
    COMM,
    WIN,
    FILE,
    SESSION
  }

  private final ErrorHandler<RaisedCode> core;

  /** It is null in a handler that serves any kind. */
  private final @Nullable Kind kind;

  private Errhandler(ErrorHandler<RaisedCode> core, @Nullable Kind kind) {
    this.core = core;
    this.kind = kind;
  }

  private static @Nullable Errhandler predefined(int handle) {
    return switch (handle) {
      case MPI_ERRORS_ARE_FATAL, MPI_ERRORS_ABORT ->
          new Errhandler(ErrorHandler.errorsAreFatal(), null);
      case MPI_ERRORS_RETURN, THROW_EXCEPTIONS -> new Errhandler(ErrorHandler.errorsReturn(), null);
      default -> null;
    };
  }

  /** Creates a handler that calls the program's function at this address. */
  static Errhandler calling(Kind kind, long function) {
    return retaining(kind, error -> error.passTo(function));
  }

  /** Creates a handler for any kind of object, which passes it and the code to a function. */
  public static Errhandler calling(ObjIntConsumer<ObjectWithErrhandler> function) {
    return retaining(null, error -> function.accept(error.object, error.code));
  }

  private static Errhandler retaining(@Nullable Kind kind, Consumer<RaisedCode> function) {
    return new Errhandler(
        ErrorHandler.calling(error -> error.object.whileRetained(() -> function.accept(error))),
        kind);
  }

  /** Returns this handler, unless it was created for another kind of object. */
  public Errhandler forKind(Kind expected) {
    if (kind != null && kind != expected) {
      throw new CallException(
          ErrorClass.ARG,
          "the error handler was created for a %s, and not for a %s"
              .formatted(kind, expected)
              .toLowerCase(Locale.ROOT));
    }
    return this;
  }

  public boolean isFatal() {
    return core.isFatal();
  }

  /** Returns the code that the call is to return. The program's function may have changed it. */
  int invoke(ObjectWithErrhandler object, int code) {
    RaisedCode raised = new RaisedCode(object, code);
    core.handle(raised);
    return raised.code;
  }

  /** An error code, and the object on which it was raised. */
  private static final class RaisedCode implements RaisedError {
    final ObjectWithErrhandler object;
    int code;

    RaisedCode(ObjectWithErrhandler object, int code) {
      this.object = object;
      this.code = code;
    }

    @Override
    public void endJob() {
      Errors.endJob(code);
    }

    void passTo(long function) {
      long[] words = {Downcalls.handle(object.handle()), Downcalls.errorCode(code)};
      Downcalls.callWithPointers(words, at -> Downcalls.call(function, at, at + Long.BYTES));
      code = Downcalls.returnedCode(words[1]);
    }
  }
}

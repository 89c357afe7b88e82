package dev.muster.abi.errhandler;

import static dev.muster.abi.constant.Constants.MPI_ERRHANDLER_NULL;

import dev.muster.diagnosis.CallException;
import java.util.function.Consumer;

/**
 * Stands for the object that a call with no parent is to create. Such a call takes the handler of
 * the new object, and raises its own errors on that too, with the null handle.
 */
public record NewObjectErrors(Errhandler errhandler, int handle) implements ObjectWithErrhandler {
  /** Runs a call, and gives it the handler. MPI_ERRHANDLER_NULL stands for the initial one. */
  public static void run(int errhandler, int nullHandle, Consumer<Errhandler> call) {
    Errhandler given =
        errhandler == MPI_ERRHANDLER_NULL ? Errhandler.INITIAL : Errhandler.HANDLES.get(errhandler);
    try {
      call.accept(given);
    } catch (CallException e) {
      throw new Errors.HandledException(Errors.raise(e, new NewObjectErrors(given, nullHandle)));
    }
  }

  @Override
  public void setErrhandler(Errhandler other) {
    throw new UnsupportedOperationException("the program has no handle for it");
  }

  @Override
  public void whileRetained(Runnable callback) {
    callback.run();
  }
}

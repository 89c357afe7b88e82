package dev.muster.errhandler;

import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * What an error of a communicator, a window or a file does before the call returns it to the
 * program: nothing, end the job, or call a function of the program's.
 *
 * @param <E> the binding's errors
 */
public final class ErrorHandler<E extends RaisedError> {
  private final boolean fatal;
  private final @Nullable Consumer<E> function;

  private ErrorHandler(boolean fatal, @Nullable Consumer<E> function) {
    this.fatal = fatal;
    this.function = function;
  }

  /** {@code MPI_ERRORS_RETURN}. */
  public static <E extends RaisedError> ErrorHandler<E> errorsReturn() {
    return new ErrorHandler<>(false, null);
  }

  /** {@code MPI_ERRORS_ARE_FATAL}. It serves for {@code MPI_ERRORS_ABORT} too. */
  public static <E extends RaisedError> ErrorHandler<E> errorsAreFatal() {
    return new ErrorHandler<>(true, null);
  }

  /** A handler that the program has created. */
  public static <E extends RaisedError> ErrorHandler<E> calling(Consumer<E> function) {
    return new ErrorHandler<>(false, function);
  }

  public boolean isFatal() {
    return fatal;
  }

  /** If this returns, the binding gives the error to the program. */
  public void handle(E error) {
    if (function != null) {
      function.accept(error);
    } else if (fatal) {
      error.endJob();
    }
  }
}

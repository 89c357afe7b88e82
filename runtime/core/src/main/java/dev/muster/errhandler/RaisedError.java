package dev.muster.errhandler;

/**
 * An error that is on its way to an {@link ErrorHandler}, in the form that its binding gives it.
 */
public interface RaisedError {
  /** Reports the error in one of the ways of {@link FatalErrors}. */
  void endJob();
}

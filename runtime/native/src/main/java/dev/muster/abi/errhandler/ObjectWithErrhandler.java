package dev.muster.abi.errhandler;

/** An object on which errors are raised: a communicator, a window or a file. */
public interface ObjectWithErrhandler {
  Errhandler errhandler();

  void setErrhandler(Errhandler errhandler);

  int handle();

  /**
   * Runs a callback during which the object's handle is valid. The program may have freed the
   * handle already, as a request can outlive it.
   */
  void whileRetained(Runnable callback);
}

package dev.muster.abi.errhandler;

/** An object on which errors are raised: a communicator, a window, a file or a session. */
public interface ObjectWithErrhandler {
  Errhandler errhandler();

  void setErrhandler(Errhandler errhandler);

  int handle();

  /**
   * The object whose handler gets this one's errors. As in MPICH, a communicator or a window that
   * was never given a handler passes them on as errors that concern no object.
   */
  default ObjectWithErrhandler errorTarget() {
    return this;
  }

  /**
   * Runs a callback during which the object's handle is valid. The program may have freed the
   * handle already, as a request can outlive it.
   */
  void whileRetained(Runnable callback);
}

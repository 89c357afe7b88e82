package dev.muster.abi.session;

import static dev.muster.abi.constant.Constants.MPI_SESSION_NULL;

import dev.muster.abi.communicator.Comm;
import dev.muster.abi.errhandler.Errhandler;
import dev.muster.abi.errhandler.ObjectWithErrhandler;
import dev.muster.abi.handle.HandleTable;
import dev.muster.abi.handle.OpaqueObject;
import dev.muster.diagnosis.ErrorClass;
import dev.muster.session.OpenSession;

/** An {@code MPI_Session}. */
public final class Session extends OpaqueObject implements ObjectWithErrhandler {
  public static final HandleTable<Session> HANDLES =
      new HandleTable<>("session", ErrorClass.SESSION, MPI_SESSION_NULL, _ -> null);

  private final OpenSession core;

  /** Whether it may be finalized only once its groups and communicators are freed. */
  final boolean strictFinalize;

  private volatile Errhandler errhandler;

  Session(OpenSession core, boolean strictFinalize, Errhandler errhandler) {
    this.strictFinalize = strictFinalize;
    this.core = core;
    this.errhandler = errhandler;
  }

  public OpenSession core() {
    return core;
  }

  /** Returns the session of a handle, or {@link Comm#forErrors()} if the handle is invalid. */
  public static ObjectWithErrhandler forErrors(int handle) {
    Session session = HANDLES.find(handle);
    return session == null ? Comm.forErrors() : session;
  }

  @Override
  public Errhandler errhandler() {
    return errhandler;
  }

  @Override
  public void setErrhandler(Errhandler errhandler) {
    this.errhandler = errhandler;
  }

  @Override
  public void whileRetained(Runnable callback) {
    HANDLES.whileRetained(this, callback);
  }
}

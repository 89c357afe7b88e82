package dev.muster.tool;

/** A call of the tool interface has failed. That never ends the job, and calls no error handler. */
public final class ToolException extends RuntimeException {
  private static final long serialVersionUID = 1;

  /** The standard's return codes, without {@code MPI_T_ERR_}. */
  public enum Reason {
    INVALID,
    NOT_INITIALIZED,
    INVALID_INDEX,
    INVALID_NAME,
    INVALID_HANDLE,
    INVALID_SESSION,
    CVAR_SET_NEVER,
    PVAR_NO_STARTSTOP,
    PVAR_NO_WRITE
  }

  private final Reason reason;

  public ToolException(Reason reason, String message) {
    super(message);
    this.reason = reason;
  }

  public Reason reason() {
    return reason;
  }
}

package dev.muster.launcher.protocol;

/** Why a rank cannot be asked where it is. */
public enum UnavailableReason {
  BEFORE_INIT,
  /** The rank has not called MPI_Init, and it handles SIGUSR1 itself. */
  TOOK_SIGNAL,
  IN_INIT,
  OTHER_MPI,
  FINALIZED,
  EXITED
}

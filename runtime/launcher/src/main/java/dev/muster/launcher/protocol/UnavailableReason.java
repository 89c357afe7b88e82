package dev.muster.launcher.protocol;

/** Why a rank cannot be asked where it is. */
public enum UnavailableReason {
  BEFORE_INIT,
  /** It has not called MPI_Init either, but has a use of its own for SIGUSR1. */
  TOOK_SIGNAL,
  IN_INIT,
  OTHER_MPI,
  FINALIZED,
  EXITED
}

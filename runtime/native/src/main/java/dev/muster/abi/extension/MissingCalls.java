package dev.muster.abi.extension;

import dev.muster.abi.communicator.Comm;
import dev.muster.diagnosis.CallException;
import dev.muster.diagnosis.ErrorClass;

/** MPICH's thread communicators and Intel MPI's notifications, which Muster does not have. */
@SuppressWarnings("DoNotCallSuggester") // the program calls what always fails
public final class MissingCalls {
  private MissingCalls() {}

  public static boolean commTestThreadcomm(Comm comm) {
    var _ = comm.core();
    return false;
  }

  public static void threadcomm() {
    throw missing("a thread cannot be a rank. Start more ranks, or use MPI_THREAD_MULTIPLE");
  }

  public static void notification() {
    throw missing("its windows have no notifications. Use MPI_Win_flush, and then MPI_Accumulate");
  }

  static CallException missing(String why) {
    return new CallException(
        ErrorClass.UNSUPPORTED_OPERATION, "Muster does not have this extension, as " + why);
  }
}

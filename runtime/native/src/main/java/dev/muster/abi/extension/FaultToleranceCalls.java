package dev.muster.abi.extension;

import static dev.muster.abi.constant.Constants.MPI_GROUP_EMPTY;

import dev.muster.abi.argument.IntegerPointer;
import dev.muster.abi.communicator.Comm;
import dev.muster.abi.group.Group;
import dev.muster.communicator.CommunicatorConstructors;
import dev.muster.datatype.Primitive;
import dev.muster.datatype.reduction.PredefinedOp;
import dev.muster.memory.Memory;
import org.jspecify.annotations.Nullable;

/**
 * The calls of user-level failure mitigation (ULFM). A rank's failure ends its job, so for any rank
 * that can ask, none has failed.
 */
@SuppressWarnings("DoNotCallSuggester") // the program calls what always fails
public final class FaultToleranceCalls {
  private FaultToleranceCalls() {}

  public static Group commGetFailed(Comm comm) {
    var _ = comm.core();
    return Group.HANDLES.get(MPI_GROUP_EMPTY);
  }

  public static void commFailureAck(Comm comm) {
    var _ = comm.core();
  }

  public static void commAgree(Comm comm, IntegerPointer flag) {
    int[] own = {flag.getInt(0)};
    int[] agreed = new int[1];
    var _ =
        comm.core()
            .collectives()
            .allReduce(Memory.wrap(own), Memory.wrap(agreed), 1, Primitive.INT, PredefinedOp.BAND);
    flag.set(agreed[0]);
  }

  public static @Nullable Comm commShrink(Comm comm) {
    return comm.child(CommunicatorConstructors.dup(comm.core()));
  }

  public static void commRevoke() {
    throw MissingCalls.missing("a job does not outlive a failed rank. Call MPI_Abort");
  }
}

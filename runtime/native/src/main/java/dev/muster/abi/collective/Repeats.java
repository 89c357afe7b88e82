package dev.muster.abi.collective;

import static dev.muster.abi.constant.Constants.MPI_DATATYPE_NULL;

import dev.muster.abi.argument.Buffers;
import dev.muster.abi.argument.IntegerPointer;
import dev.muster.abi.datatype.Datatype;
import dev.muster.collective.call.RecentCall;
import dev.muster.communicator.Communicator;
import dev.muster.context.CollectiveMode;
import dev.muster.context.CollectiveTag;
import dev.muster.datatype.Type;
import org.jspecify.annotations.Nullable;

/**
 * Finds the {@link RecentCall} of a collective from its arguments in C. Nothing here fails, as an
 * argument may be invalid on a rank where it does not matter.
 */
final class Repeats {
  private Repeats() {}

  static RecentCall find(
      Communicator comm,
      CollectiveMode mode,
      CollectiveTag kind,
      long sendCount,
      int sendType,
      long count,
      int type,
      int root,
      boolean inPlace) {
    return mode == CollectiveMode.BLOCKING && !comm.isInter()
        ? comm.recentCalls()
            .find(
                kind, sendCount, typeOrNull(sendType), count, typeOrNull(type), null, root, inPlace)
        : RecentCall.UNRECORDED;
  }

  private static @Nullable Type typeOrNull(int handle) {
    Datatype type = handle == MPI_DATATYPE_NULL ? null : Datatype.HANDLES.find(handle);
    return type == null ? null : type.core;
  }

  /**
   * Adds an array with an entry for each rank to a call, which is not recorded unless they are
   * ints.
   */
  static RecentCall with(RecentCall call, int index, IntegerPointer array, Communicator comm) {
    if (array.wide() || array.isNull()) {
      return RecentCall.UNRECORDED;
    }
    call.addArray(index, array.address(), comm.size());
    return call;
  }

  /** Tries to run a call. One that is in place has the same buffer on both sides. */
  static boolean run(RecentCall call, long sendbuf, long recvbuf) {
    return call.run(
        Buffers.orNone(sendbuf == Buffers.IN_PLACE ? recvbuf : sendbuf),
        Buffers.orNone(recvbuf == Buffers.IN_PLACE ? sendbuf : recvbuf));
  }
}

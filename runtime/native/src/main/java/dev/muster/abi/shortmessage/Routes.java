package dev.muster.abi.shortmessage;

import dev.muster.abi.communicator.Comm;
import dev.muster.abi.constant.ProgramAbi;
import dev.muster.abi.constant.Translation;
import dev.muster.abi.datatype.Datatype;
import dev.muster.datatype.Primitive;
import dev.muster.diagnosis.CallException;
import dev.muster.memory.RawMemory;
import dev.muster.pointtopoint.PointToPoint.NativeRoute;

/** Fills in a {@code struct route} of short_messages.h. */
public final class Routes {
  static final int COMM = 0;
  static final int RANK = 8;
  private static final int TYPE = 16;
  static final int PEER = 24;
  private static final int ELEMENT_BYTES = 32;
  private static final int SEND_ENVELOPE = 40;
  static final int RECEIVE_ENVELOPE = 48;
  private static final int OWN_RANK = 56;

  private Routes() {}

  /**
   * Checks the three arguments with which the route begins. It gets no peer unless C may use it.
   */
  public static void find(long route) {
    Comm comm = Comm.HANDLES.find(handleAt(route + COMM));
    Datatype type = Datatype.HANDLES.find(handleAt(route + TYPE));
    RawMemory.setLong(route + PEER, 0);
    if (comm == null || type == null || !(type.core instanceof Primitive)) {
      return;
    }
    try {
      NativeRoute found =
          comm.core().pointToPoint().nativeRoute((int) RawMemory.getLong(route + RANK));
      if (found != null) {
        RawMemory.setLong(route + PEER, found.peer());
        RawMemory.setLong(route + ELEMENT_BYTES, type.core.bytes());
        RawMemory.setLong(route + SEND_ENVELOPE, found.sendEnvelope());
        RawMemory.setLong(route + RECEIVE_ENVELOPE, found.receiveEnvelope());
        RawMemory.setLong(route + OWN_RANK, found.ownRank());
      }
    } catch (CallException unusable) {
      // The call that follows reports that.
    }
  }

  /** Reads a handle in the program's ABI. */
  static int handleAt(long address) {
    int handle = (int) RawMemory.getLong(address);
    return ProgramAbi.IS_STANDARD ? Translation.HANDLE.fromProgram(handle) : handle;
  }
}

package dev.muster.fabric.verbs.connect;

import static dev.muster.fabric.verbs.device.PinBudget.PAGE;
import static java.lang.foreign.ValueLayout.JAVA_BYTE;

import dev.muster.fabric.verbs.device.NativeWorkQueues;
import dev.muster.fabric.verbs.device.PathCheckLayout;
import dev.muster.fabric.verbs.device.QueuePair;
import dev.muster.fabric.verbs.device.QueuePairInfo;
import dev.muster.fabric.verbs.device.RdmaDevice;
import dev.muster.fabric.verbs.device.WorkRequestId;
import java.lang.foreign.MemorySegment;
import java.lang.invoke.VarHandle;

/**
 * Checks that a new connection carries data. It reads a page from the other end, which takes
 * packets of the full MTU, and then that end's token. An RDMA read needs nothing of the other rank,
 * and its result is seen in memory, so neither rank has to poll or even be in an MPI call.
 */
final class PathCheck {

  private final MemorySegment tokenRead;
  private final byte token;

  /** Starts the check of a rank's {@code index}th connection. */
  PathCheck(
      RdmaDevice device, NativeWorkQueues queues, QueuePair pair, int index, QueuePairInfo theirs) {
    this.tokenRead = device.pathCheckMemory.asSlice(PathCheckLayout.PEER_TOKENS + index, 1);
    this.token = theirs.token();
    long page = device.pathCheckMemory.address() + PathCheckLayout.PAGE;
    long queuePair = pair.address();
    long id = WorkRequestId.of(WorkRequestId.PATH_CHECK, 0, 0);
    queues.postUnsignalledRead(
        queuePair,
        id,
        page,
        PAGE,
        theirs.pathCheckAddress() + PathCheckLayout.PAGE,
        theirs.remoteKey());
    queues.postUnsignalledRead(
        queuePair,
        id,
        tokenRead.address(),
        1,
        theirs.pathCheckAddress() + PathCheckLayout.TOKEN,
        theirs.remoteKey());
  }

  /** Stores the token that other ranks read. It must not be 0. */
  static void publishToken(RdmaDevice device, byte token) {
    device.pathCheckMemory.set(JAVA_BYTE, PathCheckLayout.TOKEN, token);
  }

  boolean isComplete() {
    VarHandle.acquireFence();
    return tokenRead.get(JAVA_BYTE, 0) == token;
  }
}

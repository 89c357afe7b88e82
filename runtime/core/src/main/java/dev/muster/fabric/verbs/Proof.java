package dev.muster.fabric.verbs;

import static dev.muster.fabric.verbs.PinBudget.PAGE;
import static java.lang.foreign.ValueLayout.JAVA_BYTE;

import java.lang.foreign.MemorySegment;
import java.lang.invoke.VarHandle;

/**
 * Shows that a new connection carries data. It reads a page from the other end, which takes packets
 * of the full MTU, and then that end's token. A read needs nothing of the other rank, and its
 * outcome is seen in memory, so neither rank has to poll or even be in MPI.
 */
final class Proof {

  private final MemorySegment cell;
  private final byte token;

  /** Starts the proof of a rank's {@code index}th connection. */
  Proof(Device device, NativeQueues queues, QueuePair pair, int index, Offer theirs) {
    this.cell = device.proofs.asSlice(PathCheckLayout.PEER_TOKENS + index, 1);
    this.token = theirs.token();
    long page = device.proofs.address() + PathCheckLayout.PAGE;
    long queuePair = pair.address();
    long id = WorkId.of(WorkId.PROOF, 0, 0);
    queues.postQuietRead(
        queuePair, id, page, PAGE, theirs.proofs() + PathCheckLayout.PAGE, theirs.key());
    queues.postQuietRead(
        queuePair, id, cell.address(), 1, theirs.proofs() + PathCheckLayout.TOKEN, theirs.key());
  }

  /** Lays the token out that others read. It must not be 0. */
  static void show(Device device, byte token) {
    device.proofs.set(JAVA_BYTE, PathCheckLayout.TOKEN, token);
  }

  boolean isComplete() {
    VarHandle.acquireFence();
    return cell.get(JAVA_BYTE, 0) == token;
  }
}

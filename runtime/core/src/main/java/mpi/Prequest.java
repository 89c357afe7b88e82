package mpi;

import dev.muster.check.Arguments;
import dev.muster.diagnosis.CallException;
import dev.muster.engine.operation.Operation;
import dev.muster.pointtopoint.PartitionedReceive;
import dev.muster.pointtopoint.PartitionedSend;
import dev.muster.request.RequestState;
import java.util.function.Supplier;

/**
 * A send, receive or collective that can be started many times. Completing it makes it inactive,
 * and only {@link #free} makes it null.
 */
public final class Prequest extends Request {
  Prequest(Supplier<Operation> starter, Errhandler errhandler) {
    super(errhandler, RequestState.persistent(ThisRank.core().requests(), starter));
  }

  /** Starts the operation. The request must be inactive. */
  public void start() {
    try {
      state().start();
    } catch (CallException e) {
      throw errhandler.raise(e);
    }
  }

  /** Starts the operations, in order. */
  public static void startAll(Prequest[] requests) {
    Errors.run(() -> RequestArray.check(requests));
    for (Prequest request : requests) {
      request.start();
    }
  }

  /**
   * Lets a partition of an active request from {@link Comm#pSendInit} be sent. The partition must
   * not change from now until the request is complete.
   */
  public void pReady(int partition) {
    pReadyRange(partition, partition);
  }

  /**
   * Works like {@link #pReady}, for the partitions from {@code low} up to and including {@code
   * high}.
   */
  public void pReadyRange(int low, int high) {
    errhandler.run(() -> PartitionedSend.of(state()).markReady(low, high));
  }

  /** Works like {@link #pReady}, for several partitions. */
  public void pReadyList(int[] partitions) {
    errhandler.run(
        () -> PartitionedSend.of(state()).markReady(Arguments.given("partitions", partitions)));
  }

  /**
   * Returns whether a partition of a request from {@link Comm#pRecvInit} has arrived, and may be
   * read.
   */
  public boolean pArrived(int partition) {
    return errhandler.get(() -> PartitionedReceive.of(state()).hasArrived(partition));
  }
}

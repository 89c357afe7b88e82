package dev.muster.engine.protocol;

import dev.muster.engine.matching.Envelope;
import dev.muster.engine.operation.PeerGroup;
import dev.muster.memory.Memory;
import java.util.Arrays;
import java.util.function.Consumer;

/**
 * Holds every {@link Transfer} of a rank by its id, and reuses those that are released. It grows to
 * the most that were ever under way.
 */
final class TransferPool {
  private Transfer[] byId = new Transfer[16];
  private int[] freeIds = new int[16];
  private int size;
  private int freeCount;
  private int underWay;
  private final Consumer<Transfer> cancellation;

  /** Takes what tries to withdraw a transfer when its owner cancels it. */
  TransferPool(Consumer<Transfer> cancellation) {
    this.cancellation = cancellation;
  }

  Transfer take(Memory memory, long offset, long length) {
    Transfer transfer = freeCount > 0 ? byId[freeIds[--freeCount]] : create();
    transfer.data.reset(memory, offset, length);
    underWay++;
    transfer.done = false;
    transfer.released = false;
    transfer.cancelRequested = false;
    transfer.cancelled = false;
    transfer.note = null;
    transfer.failure = null;
    transfer.senders = PeerGroup.UNKNOWN;
    transfer.setMessage(Envelope.ANY_SOURCE, Envelope.ANY_TAG, 0);
    return transfer;
  }

  /** How many are not complete. With none, no receive is posted and no frame is queued. */
  int underWay() {
    return underWay;
  }

  Transfer get(int id) {
    assert !byId[id].done : "a frame names a transfer that is over";
    return byId[id];
  }

  void complete(Transfer transfer) {
    assert !transfer.done : "the transfer is complete already";
    transfer.done = true;
    underWay--;
    CompletionListener listener = transfer.listener;
    if (listener != null) {
      transfer.listener = null;
      listener.wake();
    }
    if (transfer.released) {
      recycle(transfer);
    }
  }

  void requestCancel(Transfer transfer) {
    cancellation.accept(transfer);
  }

  void completeAsCancelled(Transfer transfer) {
    transfer.cancelled = true;
    complete(transfer);
  }

  /** Takes a transfer back: at once if it is done, or else when it is. */
  void release(Transfer transfer) {
    transfer.checkOwned();
    transfer.released = true;
    if (transfer.done) {
      recycle(transfer);
    }
  }

  private void recycle(Transfer transfer) {
    transfer.data.reset(Memory.NONE, 0, 0); // or the pool would keep the user's buffer alive
    transfer.abortPayload = null;
    freeIds[freeCount++] = transfer.id;
  }

  private Transfer create() {
    if (size == byId.length) {
      byId = Arrays.copyOf(byId, size * 2);
      freeIds = Arrays.copyOf(freeIds, size * 2);
    }
    byId[size] = new Transfer(this, size);
    return byId[size++];
  }
}

package dev.muster.engine.protocol;

import dev.muster.fabric.FabricRouter;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Iterator;
import java.util.Map;
import java.util.Set;

/**
 * Offers that their sender has asked back. The receiver accepts or drops each; but a rank of
 * another job may leave first, and then they are dropped here.
 */
final class CancelledSends {
  private final FabricRouter router;
  private final OutgoingFrames outgoing;
  private final TransferPool transfers;
  private final Map<PeerState, Set<Transfer>> unanswered = new HashMap<>();

  CancelledSends(FabricRouter router, OutgoingFrames outgoing, TransferPool transfers) {
    this.router = router;
    this.outgoing = outgoing;
    this.transfers = transfers;
  }

  void cancel(PeerState peer, Transfer send) {
    send.cancelRequested = true;
    if (router.status(peer.id) != FabricRouter.PeerStatus.SAME_JOB) {
      unanswered.computeIfAbsent(peer, _ -> new HashSet<>()).add(send);
    }
    outgoing.control(peer, 0, FrameHeader.word1(FrameHeader.CANCEL, 0, send.id), 0);
    outgoing.flush();
  }

  /** Notes that any offer has been accepted or dropped. */
  void answered(PeerState peer, Transfer send) {
    peer.unansweredRts--;
    if (send.cancelRequested) {
      unanswered.computeIfPresent(
          peer, (_, sends) -> sends.remove(send) && sends.isEmpty() ? null : sends);
    }
  }

  /** Returns whether it has completed any. */
  boolean advance() {
    return !unanswered.isEmpty() && dropThoseToPeersThatLeft();
  }

  private boolean dropThoseToPeersThatLeft() {
    boolean moved = false;
    for (Iterator<Map.Entry<PeerState, Set<Transfer>>> each = unanswered.entrySet().iterator();
        each.hasNext(); ) {
      Map.Entry<PeerState, Set<Transfer>> entry = each.next();
      PeerState peer = entry.getKey();
      if (peer.outboxHead == null && router.status(peer.id) == FabricRouter.PeerStatus.CLOSED) {
        peer.unansweredRts -= entry.getValue().size();
        entry.getValue().forEach(transfers::completeAsCancelled);
        each.remove();
        moved = true;
      }
    }
    return moved;
  }
}

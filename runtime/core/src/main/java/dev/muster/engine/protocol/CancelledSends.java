package dev.muster.engine.protocol;

import dev.muster.fabric.FabricRouter;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Iterator;
import java.util.Map;
import java.util.Set;

/**
 * The rendezvous sends that have been cancelled, until the receiver answers with CTS or CANCELLED.
 * A rank of a remote job may close its link without answering, and then the sends are completed
 * here.
 */
final class CancelledSends {
  private final FabricRouter router;
  private final OutgoingFrames outgoing;
  private final TransferPool transfers;
  private final Map<PeerState, Set<Transfer>> unanswered = new HashMap<>();

  /** It spares every step of the progress loop a call into the JDK. */
  private boolean hasBeenUsed;

  CancelledSends(FabricRouter router, OutgoingFrames outgoing, TransferPool transfers) {
    this.router = router;
    this.outgoing = outgoing;
    this.transfers = transfers;
  }

  void cancel(PeerState peer, Transfer send) {
    send.cancelRequested = true;
    if (router.status(peer.id) != FabricRouter.PeerStatus.SAME_JOB) {
      hasBeenUsed = true;
      unanswered.computeIfAbsent(peer, _ -> new HashSet<>()).add(send);
    }
    outgoing.control(peer, 0, FrameHeader.word1(FrameHeader.CANCEL, 0, send.id), 0);
    outgoing.flush();
  }

  /** Notes that a peer has answered an RTS, whether or not its send was being cancelled. */
  void answered(PeerState peer, Transfer send) {
    peer.unansweredRts--;
    if (send.cancelRequested) {
      unanswered.computeIfPresent(
          peer, (_, sends) -> sends.remove(send) && sends.isEmpty() ? null : sends);
    }
  }

  /**
   * Completes the sends to peers that have closed their links, and returns whether there were any.
   */
  boolean advance() {
    return hasBeenUsed && !unanswered.isEmpty() && cancelSendsToClosedPeers();
  }

  private boolean cancelSendsToClosedPeers() {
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

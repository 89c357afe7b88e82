package dev.muster.engine;

import dev.muster.fabric.Network;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Iterator;
import java.util.Map;
import java.util.Set;

/**
 * Offers that their sender has asked back. The receiver accepts or drops each; but a rank of
 * another job may leave first, and then they are dropped here.
 */
final class CancelledOffers {
  private final Network network;
  private final Outboxes outboxes;
  private final TransferPool transfers;
  private final Map<Peer, Set<Transfer>> unanswered = new HashMap<>();

  CancelledOffers(Network network, Outboxes outboxes, TransferPool transfers) {
    this.network = network;
    this.outboxes = outboxes;
    this.transfers = transfers;
  }

  void cancel(Peer peer, Transfer send) {
    send.cancelRequested = true;
    if (network.presence(peer.id) != Network.Presence.SAME_JOB) {
      unanswered.computeIfAbsent(peer, _ -> new HashSet<>()).add(send);
    }
    outboxes.control(peer, 0, Frame.word1(Frame.CANCEL, 0, send.id), 0);
    outboxes.flush();
  }

  /** Notes that any offer has been accepted or dropped. */
  void answered(Peer peer, Transfer send) {
    peer.openOffers--;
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
    for (Iterator<Map.Entry<Peer, Set<Transfer>>> each = unanswered.entrySet().iterator();
        each.hasNext(); ) {
      Map.Entry<Peer, Set<Transfer>> entry = each.next();
      Peer peer = entry.getKey();
      if (peer.outboxHead == null && network.presence(peer.id) == Network.Presence.LEFT) {
        peer.openOffers -= entry.getValue().size();
        entry.getValue().forEach(transfers::completeAsCancelled);
        each.remove();
        moved = true;
      }
    }
    return moved;
  }
}

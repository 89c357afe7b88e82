package dev.muster.engine.protocol;

import dev.muster.fabric.FabricRouter;
import dev.muster.fabric.Link;
import dev.muster.fabric.NextFrame;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * The state of each peer. The table grows as peers are used, and asks for each one's route once.
 */
final class PeerTable {
  private final FabricRouter router;
  private @Nullable PeerState[] table = new PeerState[0];
  private @Nullable MessageObserver observer;

  PeerTable(FabricRouter router, int self, Link loopback) {
    this.router = router;
    PeerState peer = get(self);
    peer.link = loopback;
    peer.credit = Long.MAX_VALUE / 2;
  }

  PeerState get(int id) {
    PeerState known = id < table.length ? table[id] : null;
    return known != null ? known : create(id);
  }

  private PeerState create(int id) {
    if (id >= table.length) {
      table = Arrays.copyOf(table, Math.max(id + 1, table.length * 2));
    }
    PeerState peer = new PeerState(id);
    table[id] = peer;
    return peer;
  }

  boolean isObserved() {
    return observer != null;
  }

  boolean hasFinalized(int id) {
    PeerState peer = id < table.length ? table[id] : null;
    return peer != null && peer.rtsReceivedAtFinalize != PeerState.NEVER;
  }

  /** Has each link, present or future, tell an observer what it sends. */
  void observe(MessageObserver observer) {
    this.observer = observer;
    for (PeerState peer : table) {
      if (peer != null && peer.link != null) {
        peer.link = observed(peer.link, peer);
        peer.incoming = null;
      }
    }
  }

  private Link observed(Link link, PeerState peer) {
    return observer == null ? link : ObservedLink.of(link, peer.id, observer);
  }

  Link link(PeerState peer) {
    Link link = peer.link;
    return link != null ? link : route(peer);
  }

  private Link route(PeerState peer) {
    FabricRouter.Route route = router.route(peer.id);
    Link link = observed(route.link(), peer);
    peer.link = link;
    peer.credit = route.credit();
    return link;
  }

  /** Asks a peer's link for its incoming frames. It never makes a connection. */
  @Nullable NextFrame findIncoming(PeerState peer) {
    if (peer.link == null && (peer.isFar || !router.sharesMemoryWith(peer.id))) {
      peer.isFar = true;
      return null;
    }
    peer.incoming = link(peer).incoming();
    return peer.incoming;
  }
}

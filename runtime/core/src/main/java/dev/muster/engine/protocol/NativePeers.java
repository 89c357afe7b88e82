package dev.muster.engine.protocol;

import dev.muster.fabric.PrivateRings;
import java.util.Arrays;

/** The peers with which native code exchanges messages by itself. Each is a {@link NativePeer}. */
public final class NativePeers {
  private final PeerTable peers;
  private final IncomingMessages incoming;
  private final OutgoingFrames outgoing;
  private final TransferPool transfers;
  private NativePeer[] all = {};

  NativePeers(
      PeerTable peers, IncomingMessages incoming, OutgoingFrames outgoing, TransferPool transfers) {
    this.peers = peers;
    this.incoming = incoming;
    this.outgoing = outgoing;
    this.transfers = transfers;
  }

  /** The id of the peer whose struct is at an address. */
  public static int id(long address) {
    return NativePeer.id(address);
  }

  /**
   * Whether native code can send to, or else receive from, the peer that {@link #lend} returned.
   */
  public static boolean hasRing(long address, boolean outgoing) {
    return NativePeer.hasRing(address, outgoing);
  }

  /**
   * Brings a peer's struct up to date, and returns its address. It returns 0 if the peer's link has
   * no rings, and never makes a connection.
   */
  public long lend(int peerId) {
    PeerState peer = peers.get(peerId);
    if (peer.incoming == null) {
      peers.findIncoming(peer);
    }
    PrivateRings rings = peer.link == null ? null : peer.link.privateRings();
    if (rings == null) {
      return 0;
    }
    NativePeer shared = peer.nativePeer != null ? peer.nativePeer : add(peer);
    shared.lend(rings);
    return shared.address;
  }

  private NativePeer add(PeerState peer) {
    NativePeer added = new NativePeer(peer, incoming.creditBatch);
    peer.nativePeer = added;
    all = Arrays.copyOf(all, all.length + 1);
    all[all.length - 1] = added;
    return added;
  }

  /** Forgets a peer whose rings are gone. */
  void remove(PeerState peer) {
    for (int i = 0; i < all.length; i++) {
      if (all[i].equals(peer.nativePeer)) {
        all[i] = all[all.length - 1];
        all = Arrays.copyOf(all, all.length - 1);
      }
    }
    peer.nativePeer = null;
  }

  /**
   * Gives back the credit that native code owes, and wakes the senders for which it has made room.
   */
  public void settle() {
    for (NativePeer peer : all) {
      peer.settle(incoming);
    }
    outgoing.flush();
  }

  /** Whether a new frame would overtake none, and no tool needs to see it. */
  public boolean maySend() {
    return outgoing.isEmpty() && !peers.isObserved();
  }

  /** Whether, in addition, the next message in a ring can be for no receive but a new one. */
  public boolean mayReceive() {
    return transfers.underWay() == 0 && incoming.unexpected.isEmpty();
  }
}

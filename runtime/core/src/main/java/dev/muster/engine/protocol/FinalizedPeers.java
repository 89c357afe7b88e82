package dev.muster.engine.protocol;

import dev.muster.diagnosis.DiagnosedException;
import dev.muster.engine.matching.Envelope;
import dev.muster.engine.operation.FinalizeQuery;
import dev.muster.engine.operation.PeerGroup;
import dev.muster.fabric.FabricRouter;
import dev.muster.fabric.FabricRouter.PeerStatus;
import java.util.LinkedHashSet;
import java.util.Set;

/**
 * Finds out which peers have called Finalize, for a rank that has waited for a while.
 *
 * <p>The rank asks the peers that it waits for, and each answers once it is in Finalize. The answer
 * travels behind all of that peer's messages, so nothing is still to come after it. A rank does not
 * announce Finalize unless it is asked, as that would connect every pair of ranks.
 */
public final class FinalizedPeers {

  private final int self;
  private final FabricRouter router;
  private final PeerTable peers;
  private final OutgoingFrames outgoing;
  private final Set<PeerState> unanswered = new LinkedHashSet<>();
  private boolean finalizing;
  private long frames;

  FinalizedPeers(int self, FabricRouter router, PeerTable peers, OutgoingFrames outgoing) {
    this.self = self;
    this.router = router;
    this.peers = peers;
    this.outgoing = outgoing;
  }

  /** Notes that this rank will start nothing more, and tells those who have asked. */
  public void beginFinalize() {
    finalizing = true;
    unanswered.forEach(this::answer);
    unanswered.clear();
  }

  public boolean isFinalizing() {
    return finalizing;
  }

  /**
   * Counts the queries and answers, so that the progress loop does not mistake them for the
   * program's messages.
   */
  public long frames() {
    return frames;
  }

  void countFrame() {
    frames++;
  }

  void asked(PeerState peer) {
    frames++;
    if (finalizing) {
      answer(peer);
    } else {
      unanswered.add(peer);
    }
  }

  private void answer(PeerState peer) {
    outgoing.control(peer, 0, FrameHeader.word1(FrameHeader.FINALIZED, 0, 0), peer.rtsReceived);
  }

  /**
   * Notes that a peer has called Finalize, and how many of our RTS frames it had received by then.
   */
  void answered(PeerState peer, long rtsReceived) {
    frames++;
    peer.rtsReceivedAtFinalize = rtsReceived;
  }

  /** Whether a peer will send no more messages. If that is not known, it is asked. */
  private boolean sendsNoMore(int peerId, Query query) {
    PeerState peer = peers.get(peerId);
    boolean finalized = hasFinalized(peerId);
    if (!finalized && peer.rtsSentAtQuery == PeerState.NEVER) {
      ask(peer, query);
    }
    return finalized;
  }

  private boolean hasFinalized(int peer) {
    return peers.hasFinalized(peer) || router.status(peer) == PeerStatus.CLOSED;
  }

  /**
   * Whether a peer will match none of our unanswered RTS frames. An answer from before the last of
   * them does not tell, as a receive whose request the peer has freed may still match it.
   */
  private boolean acceptsNoMore(int peerId, Query query) {
    PeerState peer = peers.get(peerId);
    boolean refuses =
        peer.rtsReceivedAtFinalize == peer.rtsSent || router.status(peerId) == PeerStatus.CLOSED;
    if (!refuses && peer.rtsSentAtQuery < peer.rtsSent) {
      ask(peer, query);
    }
    return refuses;
  }

  /**
   * Returns one of a group if no message can come from any of them. Each call asks at most one more
   * peer than have answered, so a wait for any source makes few connections.
   */
  private int anyIfAllSendNoMore(PeerGroup group, Query query) {
    int found = FinalizeQuery.NOBODY;
    int finalized = 0;
    for (int rank = 0; rank < group.size(); rank++) {
      int peer = group.peer(rank);
      if (peer == self && query.threaded) {
        return FinalizeQuery.NOBODY;
      }
      if (hasFinalized(peer)) {
        found = peer;
        finalized++;
      }
    }
    int open = 0;
    for (int rank = 0; rank < group.size() && open <= finalized; rank++) {
      int peer = group.peer(rank);
      if (peer != self && !sendsNoMore(peer, group.size() == 1 ? query : query.amongOthers())) {
        open++;
      }
    }
    return open == 0 ? found : FinalizeQuery.NOBODY;
  }

  /**
   * A rank of a remote job may have ended, and then asking it fails. So it is asked only if the
   * wait cannot end without it.
   */
  private void ask(PeerState peer, Query query) {
    if (peer.id != self && (query.sole || router.status(peer.id) != PeerStatus.REMOTE_JOB)) {
      frames++;
      peer.rtsSentAtQuery = peer.rtsSent;
      outgoing.control(peer, 0, FrameHeader.word1(FrameHeader.FINALIZE_QUERY, 0, 0), 0);
    }
  }

  private String name(int peer) {
    return peer == self ? "this rank" : router.describe(peer);
  }

  /**
   * The failure of a job in which one rank waits for another that has called Finalize.
   *
   * @param what the end of a sentence that begins with "waits for it"
   */
  public DiagnosedException failure(int finalized, int waiting, String what) {
    String name = name(finalized);
    return new DiagnosedException(
        "EarlyFinalize",
        "%s has called Finalize, but %s still waits for it%s."
            .formatted(
                Character.toUpperCase(name.charAt(0)) + name.substring(1), name(waiting), what),
        "Make the matching call before Finalize. A rank that gives up after an error must abort.");
  }

  public int self() {
    return self;
  }

  /**
   * Begins a query about one wait.
   *
   * @param threaded whether another thread of this rank may yet send to it
   */
  public FinalizeQuery query(boolean threaded) {
    return new Query(threaded, true);
  }

  private final class Query implements FinalizeQuery {
    final boolean threaded;

    /** Whether the wait needs this very condition, and no other would end it. */
    final boolean sole;

    Query(boolean threaded, boolean sole) {
      this.threaded = threaded;
      this.sole = sole;
    }

    @Override
    public Query amongOthers() {
      return new Query(threaded, false);
    }

    @Override
    public int ifSendsNoMore(int peer) {
      return sendsNoMore(peer, this) ? peer : NOBODY;
    }

    @Override
    public int ifSendsNoMore(int peer, PeerGroup senders) {
      return peer == Envelope.ANY_SOURCE ? anyIfAllSendNoMore(senders, this) : ifSendsNoMore(peer);
    }

    @Override
    public int ifAcceptsNoMore(int peer) {
      return acceptsNoMore(peer, this) ? peer : NOBODY;
    }
  }
}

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
 * <p>It asks those that it waits for, and they answer once they are in Finalize. The answer travels
 * behind all their messages, so nothing is still to come after it. Ranks do not announce Finalize
 * unasked, as that would connect every pair of them.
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

  /** Counts the questions and answers, which must not pass for progress of the program's. */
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

  /** Takes how many of our offers the peer had heard of when it answered. */
  void answered(PeerState peer, long offers) {
    frames++;
    peer.rtsReceivedAtFinalize = offers;
  }

  /** Whether a peer will send no more messages. If that is not known, it is asked. */
  private boolean sendsNoMore(int peerId, Query inquiry) {
    PeerState peer = peers.get(peerId);
    boolean finalized = hasFinalized(peerId);
    if (!finalized && peer.rtsSentAtQuery == PeerState.NEVER) {
      ask(peer, inquiry);
    }
    return finalized;
  }

  private boolean hasFinalized(int peer) {
    return peers.hasFinalized(peer) || router.status(peer) == PeerStatus.CLOSED;
  }

  /**
   * Whether a peer will accept none of our open offers. An earlier answer does not tell: a receive
   * that it freed may still take a later offer.
   */
  private boolean acceptsNoMore(int peerId, Query inquiry) {
    PeerState peer = peers.get(peerId);
    boolean refuses =
        peer.rtsReceivedAtFinalize == peer.rtsSent || router.status(peerId) == PeerStatus.CLOSED;
    if (!refuses && peer.rtsSentAtQuery < peer.rtsSent) {
      ask(peer, inquiry);
    }
    return refuses;
  }

  /**
   * One of a group, if no message can come from any. Each call asks at most one more than have
   * answered, so a wait for any source makes few connections.
   */
  private int anyIfAllSendNoMore(PeerGroup group, Query inquiry) {
    int found = FinalizeQuery.NOBODY;
    int finalized = 0;
    for (int rank = 0; rank < group.size(); rank++) {
      int peer = group.peer(rank);
      if (peer == self && inquiry.threaded) {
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
      if (peer != self && !sendsNoMore(peer, group.size() == 1 ? inquiry : inquiry.amongOthers())) {
        open++;
      }
    }
    return open == 0 ? found : FinalizeQuery.NOBODY;
  }

  /** A rank of another job may have ended, so that a question fails. That is for a sole need. */
  private void ask(PeerState peer, Query inquiry) {
    if (peer.id != self && (inquiry.sole || router.status(peer.id) != PeerStatus.REMOTE_JOB)) {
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

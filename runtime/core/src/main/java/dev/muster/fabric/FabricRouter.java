package dev.muster.fabric;

import java.util.List;

/** A rank's fabrics, and which of them leads to each peer. */
public interface FabricRouter {
  List<Fabric> fabrics();

  Doorbell doorbell();

  /**
   * Returns the route to a peer. The engine asks once for each peer, when it first has a frame for
   * it.
   */
  Route route(int peer);

  /** Whether the route to a peer is through shared memory, so that asking for it starts nothing. */
  default boolean sharesMemoryWith(int peer) {
    return false;
  }

  /** Names a peer for a diagnosis, such as "rank 3 on host2". */
  String describe(int peer);

  /** What is known of a peer without asking it. */
  enum PeerStatus {
    /** It is a rank of this job, and so answers until every rank of the job is in Finalize. */
    SAME_JOB,
    /**
     * It is a rank of a remote job. It may have finalized and ended, and then connecting to it
     * fails.
     */
    REMOTE_JOB,
    /** All ranks of its job are in Finalize, or past it. */
    FINALIZING,
    /** Nothing more will come from it. */
    CLOSED
  }

  PeerStatus status(int peer);

  /**
   * Called when a peer of a remote job has sent its last frame, and waits for its link to be
   * closed.
   */
  void closeRequested(int peer);

  /**
   * How to send to a peer.
   *
   * @param credit how many bytes of messages the peer will hold for us before it receives them
   */
  record Route(Link link, long credit) {}
}

package dev.muster.fabric;

import java.util.List;

/** A rank's fabrics, and which of them leads to each peer. */
public interface FabricRouter {
  List<Fabric> fabrics();

  Doorbell doorbell();

  /** The way to another rank. Asked once for each peer, when there is first a frame for it. */
  Route route(int peer);

  /** Such as "rank 3 on node2". */
  String describe(int peer);

  /** What is known of a peer without a word from it. */
  enum PeerStatus {
    /** It answers until every rank of the job is in Finalize. */
    SAME_JOB,
    /** It may have finalized and ended, which a call to it would take for a failure. */
    REMOTE_JOB,
    /** All ranks of its job are in Finalize, or past it. */
    FINALIZING,
    /** Nothing more will come from it. */
    CLOSED
  }

  PeerStatus status(int peer);

  /** A peer of another job has sent its last frame, and waits for its link to be closed. */
  void closeRequested(int peer);

  /**
   * How to send to a peer.
   *
   * @param credit how many bytes of messages the peer will hold for us before it receives them
   */
  record Route(Link link, long credit) {}
}

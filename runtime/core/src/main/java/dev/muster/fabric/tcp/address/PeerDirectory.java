package dev.muster.fabric.tcp.address;

import dev.muster.diagnosis.DiagnosedException;
import dev.muster.diagnosis.Diagnosis;

/**
 * Looks up the peers of a fabric: by default, the ranks of its own job. Only the thread that drives
 * the fabric asks, except for {@link #peer}.
 */
public interface PeerDirectory {
  TcpAddress address(int peer);

  /** The peer as a diagnosis calls it: "rank 2 on host2". */
  String describe(int peer);

  default GlobalRank globalRank(int peer) {
    return new GlobalRank(GlobalRank.OWN_JOB, peer);
  }

  /**
   * The engine's number for a rank that has been authenticated, which may be a new peer. Any thread
   * may ask.
   */
  default int peer(GlobalRank rank) {
    return rank.rank();
  }

  /** Whether the peers are ranks of remote jobs, which come and go while this rank runs. */
  default boolean isForRemoteJobs() {
    return false;
  }

  /**
   * Called when a connection has ended, or cannot be made. If this returns, frames to the peer are
   * dropped.
   */
  default void lost(int peer, Diagnosis how) {
    throw new DiagnosedException(how);
  }
}

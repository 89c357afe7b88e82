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

  /** The number of a peer that has proven itself, which may be new. Any thread may ask. */
  default int peer(GlobalRank identity) {
    return identity.rank();
  }

  /** Whether peers come and go while this rank runs. */
  default boolean isForRemoteJobs() {
    return false;
  }

  /** A connection has ended, or cannot be made. If this returns, the peer's frames are dropped. */
  default void lost(int peer, Diagnosis how) {
    throw new DiagnosedException(how);
  }
}

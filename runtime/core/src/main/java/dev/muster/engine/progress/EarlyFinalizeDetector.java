package dev.muster.engine.progress;

import dev.muster.diagnosis.CallSite;
import dev.muster.diagnosis.CallSiteLocator;
import dev.muster.diagnosis.DiagnosedException;
import dev.muster.engine.operation.FinalizeQuery;
import dev.muster.engine.operation.WaitCondition;
import dev.muster.engine.protocol.FinalizedPeers;

/** Fails a wait that depends on a rank which has called Finalize, and so can never end. */
final class EarlyFinalizeDetector {
  /** Shorter waits are not checked, so that they cost no message. */
  private static final long CHECK_NANOS = 1_000_000_000L;

  /**
   * A wait is checked again this often, as the program's other threads may have ended meanwhile.
   */
  private static final long RECHECK_NANOS = 10_000_000_000L;

  private final FinalizedPeers peers;
  private final CallSiteLocator locator;

  EarlyFinalizeDetector(FinalizedPeers peers, CallSiteLocator locator) {
    this.peers = peers;
    this.locator = locator;
  }

  static boolean isLong(long idleNanos) {
    return idleNanos >= CHECK_NANOS;
  }

  static long untilNextCheck(long idleNanos) {
    return isLong(idleNanos) ? RECHECK_NANOS : CHECK_NANOS - idleNanos;
  }

  /**
   * Checks a wait, after a step of the progress loop that did nothing. Returns whether it has
   * queued a query to any peer.
   *
   * @param threaded whether another thread may yet send to this rank
   * @throws DiagnosedException if the wait can never end
   */
  boolean check(WaitCondition condition, Thread waiting, long idleNanos, boolean threaded) {
    if (!isLong(idleNanos) || peers.isFinalizing()) {
      return false;
    }
    long frames = peers.frames();
    int peer = condition.blockedBy(peers.query(threaded));
    if (peer != FinalizeQuery.NOBODY) {
      CallSite site = locator.locate(waiting);
      throw peers.failure(peer, peers.self(), site.text());
    }
    return peers.frames() != frames;
  }
}

package dev.muster.engine.operation;

/**
 * Finds out whether a wait can still end, by asking the peers that it depends on whether they have
 * called Finalize. Each method returns a peer that is known to have done so, or {@link #NOBODY}. If
 * the answer is not known yet, the peer is asked, and a later query sees its reply.
 */
public interface FinalizeQuery {
  /** The result when no peer is known to block the wait. */
  int NOBODY = -1;

  /** The same query, about one of several conditions of which any one would end the wait. */
  FinalizeQuery amongOthers();

  /** Returns the peer if it will send no more messages. */
  int ifSendsNoMore(int peer);

  /**
   * As {@link #ifSendsNoMore(int)}, for a receive whose source may be a wildcard.
   *
   * @param senders the peers that the wildcard stands for
   */
  int ifSendsNoMore(int peer, PeerGroup senders);

  /** Returns the peer if it will receive none of the sends that still wait for it. */
  int ifAcceptsNoMore(int peer);
}

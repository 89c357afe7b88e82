package dev.muster.engine.protocol;

/**
 * Is told of a rank's messages, within the engine. A message counts as sent or arrived with its
 * first frame, so a long one does before its data has moved.
 */
public interface MessageObserver {
  void sent(int peer, long envelope, long length, boolean rendezvous);

  /** A message that is unexpected has found no posted receive. */
  void arrived(int peer, long envelope, long length, boolean unexpected);

  /**
   * Gives the state of the matching queues, at first and after each change.
   *
   * @param unexpectedBytes the data that is stored for the unexpected messages
   */
  void queuesChanged(long posted, long unexpected, long unexpectedBytes);
}

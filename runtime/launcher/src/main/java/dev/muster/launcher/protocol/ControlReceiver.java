package dev.muster.launcher.protocol;

/** Takes what arrives over a link. It is called on the link's thread, and must not block. */
public interface ControlReceiver {
  /** Comes first, with the way back to the other end. */
  void connected(ControlLink link);

  void received(ControlMessage message);

  /** Comes again and again while the other end's heartbeats are overdue. */
  default void silent(HostSilence silence) {}

  /** The link carries again, after a silence. */
  default void silenceEnded() {}

  /**
   * The link has ended, and nothing more will arrive.
   *
   * @param cause a clause, as in "it closed the connection"
   */
  void lost(String cause);
}

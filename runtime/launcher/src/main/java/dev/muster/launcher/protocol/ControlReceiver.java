package dev.muster.launcher.protocol;

/** Takes what arrives over a link. It is called on the link's thread, and must not block. */
public interface ControlReceiver {
  /** The cause of a loss if either end has closed the link, or its process has ended. */
  String CLOSED = "it closed the connection";

  /** Called first, with the link to the other end. */
  void connected(ControlLink link);

  void received(ControlMessage message);

  /** Called repeatedly while the other end's heartbeats are overdue. */
  default void silent(HostSilence silence) {}

  /** Called when the link carries data again after a silence. */
  default void silenceEnded() {}

  /**
   * Called when the link has ended. Nothing more will arrive.
   *
   * @param cause a clause, as in "it closed the connection"
   */
  void lost(String cause);
}

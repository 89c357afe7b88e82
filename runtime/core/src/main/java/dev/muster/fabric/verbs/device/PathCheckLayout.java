package dev.muster.fabric.verbs.device;

/**
 * The layout of the registered memory through which new connections are checked: this rank's token,
 * a page that is read from and into, and a byte for each connection, which receives the peer's
 * token.
 */
public final class PathCheckLayout {
  public static final int TOKEN = 0;
  public static final int PAGE = 64;
  public static final int PEER_TOKENS = PAGE + PinBudget.PAGE;

  private PathCheckLayout() {}

  static int bytes(int connections) {
    return PEER_TOKENS + connections;
  }
}

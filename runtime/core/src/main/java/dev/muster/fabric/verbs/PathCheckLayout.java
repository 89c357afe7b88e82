package dev.muster.fabric.verbs;

/**
 * The layout of the registered memory through which new connections are checked: this rank's token,
 * a page that is read from and into, and a byte for each connection, which receives the peer's
 * token.
 */
final class PathCheckLayout {
  static final int TOKEN = 0;
  static final int PAGE = 64;
  static final int PEER_TOKENS = PAGE + PinBudget.PAGE;

  private PathCheckLayout() {}

  static int bytes(int connections) {
    return PEER_TOKENS + connections;
  }
}

package dev.muster.fabric.tcp.connect;

import dev.muster.os.Libmuster;
import java.nio.channels.NetworkChannel;
import java.nio.channels.SocketChannel;

/**
 * Keeps the congestion control BBR off the connections within a cluster. BBR paces a connection at
 * the rate that it has seen, and so holds back a rank that sends in bursts. Reno takes its place,
 * which every kernel has and lets any user choose. The JDK has no such option, so this needs
 * libmuster.
 */
final class CongestionControl {
  /** On a longer path, Reno would recover from a lost packet too slowly. */
  private static final int MAX_ROUND_TRIP_MICROSECONDS = 2000;

  private CongestionControl() {}

  /**
   * Chooses for a listener, or for a socket that is about to connect. It cannot wait until the path
   * is known, as a socket that has once run BBR stays paced.
   */
  static void beforeConnecting(NetworkChannel socket) {
    if (Libmuster.IS_LOADED) {
      replaceBbr(Descriptors.of(socket));
    }
  }

  /** Gives the system's choice back to a connection whose peer has turned out to be far away. */
  static void afterHandshake(SocketChannel socket) {
    if (Libmuster.IS_LOADED) {
      restoreBbr(Descriptors.of(socket), MAX_ROUND_TRIP_MICROSECONDS);
    }
  }

  private static native void replaceBbr(int socket);

  static native void restoreBbr(int socket, int ifSlowerThanMicroseconds);
}

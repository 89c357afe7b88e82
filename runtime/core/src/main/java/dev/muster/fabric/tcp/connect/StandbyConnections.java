package dev.muster.fabric.tcp.connect;

import io.netty.channel.nio.NioIoOps;
import java.nio.channels.SocketChannel;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Set;

/**
 * Holds the tcp connections of pairs that have negotiated a faster fabric. The thread that drives
 * the fabric would pay a system call for them at every poll, so it gets one only when it has a
 * frame to send on it, or when there is something to read: a frame, or the end of the stream. Only
 * the event loop's thread uses this.
 */
final class StandbyConnections {
  private final ConnectResults results;
  private final Map<Integer, EventLoopSocket<SocketChannel>> held = new HashMap<>();
  private final Set<Integer> needed = new HashSet<>();

  StandbyConnections(ConnectResults results) {
    this.results = results;
  }

  void hold(int peer, EventLoopSocket<SocketChannel> connection) {
    held.put(peer, connection);
    if (needed.contains(peer)) {
      activate(peer);
    } else {
      connection.onReady(NioIoOps.READ, () -> activate(peer));
    }
  }

  void activate(int peer) {
    needed.add(peer);
    EventLoopSocket<SocketChannel> connection = held.remove(peer);
    if (connection != null) {
      connection.stopWatching();
      results.put(new ConnectResults.Connected(peer, connection));
    }
  }
}

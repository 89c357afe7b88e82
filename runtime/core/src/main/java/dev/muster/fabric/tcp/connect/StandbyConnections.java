package dev.muster.fabric.tcp.connect;

import io.netty.channel.nio.NioIoOps;
import java.nio.channels.SocketChannel;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Set;

/**
 * Keeps the connections of pairs that have negotiated another fabric away from the calling thread,
 * which would pay a system call for them at every poll. It gets one when it has a frame for it, or
 * when there is something to read: a frame, or that the peer is gone. Used on the loop's thread.
 */
final class StandbyConnections {
  private final ConnectResults results;
  private final Map<Integer, EventLoopSocket<SocketChannel>> held = new HashMap<>();
  private final Set<Integer> needed = new HashSet<>();

  StandbyConnections(ConnectResults results) {
    this.results = results;
  }

  void hold(int peer, EventLoopSocket<SocketChannel> line) {
    held.put(peer, line);
    if (needed.contains(peer)) {
      activate(peer);
    } else {
      line.onReady(NioIoOps.READ, () -> activate(peer));
    }
  }

  void activate(int peer) {
    needed.add(peer);
    EventLoopSocket<SocketChannel> line = held.remove(peer);
    if (line != null) {
      line.stopWatching();
      results.put(new ConnectResults.Connected(peer, line));
    }
  }
}

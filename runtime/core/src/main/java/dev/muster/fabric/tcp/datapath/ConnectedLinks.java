package dev.muster.fabric.tcp.datapath;

import static java.util.Objects.requireNonNull;

import dev.muster.fabric.Doorbell;
import dev.muster.fabric.FrameSink;
import dev.muster.fabric.tcp.connect.EventLoopSocket;
import io.netty.channel.IoEventLoop;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.channels.SocketChannel;
import java.util.Arrays;
import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Polls the links that have a connection, and closes those that have ended. */
final class ConnectedLinks {
  /** Up to this many sockets, reading each costs less than first asking which are ready. */
  private static final int MAX_WITHOUT_SELECT = 2;

  final NagleControl nagle = new NagleControl();
  private final SocketSet sockets = SocketSet.open();
  private final SocketWatcher watcher;
  private final StagingBuffer out;
  private final StagingBuffer in;
  private final Map<Integer, EventLoopSocket<SocketChannel>> connections = new HashMap<>();

  /** A poll uses only arrays, as the JDK's collections are slow until they have been optimised. */
  private @Nullable TcpLink[] byPeer = {};

  private int[] peers = {};
  private int[] ready = {};
  private boolean owesAcknowledgements;

  ConnectedLinks(IoEventLoop loop, Doorbell doorbell, StagingBuffer out, StagingBuffer in)
      throws IOException {
    this.watcher = new SocketWatcher(loop, doorbell);
    this.out = out;
    this.in = in;
  }

  void add(int peer, TcpLink link, EventLoopSocket<SocketChannel> connection) {
    try {
      link.connect(sockets.add(connection.socket, peer), out, in);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    watcher.add(connection, link);
    connections.put(peer, connection);
    if (peer >= byPeer.length) {
      byPeer = Arrays.copyOf(byPeer, Math.max(peer + 1, 2 * byPeer.length));
    }
    byPeer[peer] = link;
    peers = Arrays.copyOf(peers, peers.length + 1);
    peers[peers.length - 1] = peer;
    ready = new int[peers.length];
  }

  boolean contains(int peer) {
    return connections.containsKey(peer);
  }

  /** Has a peer's connection closed. */
  private void remove(int peer) {
    EventLoopSocket<SocketChannel> connection = requireNonNull(connections.remove(peer));
    nagle.end();
    byPeer[peer] = null;
    int at = 0;
    while (peers[at] != peer) {
      at++;
    }
    int[] others = Arrays.copyOf(peers, peers.length - 1);
    System.arraycopy(peers, at + 1, others, at, others.length - at);
    peers = others;
    try {
      sockets.remove(connection.socket);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    watcher.close(connection);
  }

  /** Reads each link that may have something, and returns whether anything happened. */
  boolean poll(FrameSink sink) {
    nagle.end();
    if (owesAcknowledgements) {
      acknowledge(System.nanoTime());
    }
    try {
      return peers.length > MAX_WITHOUT_SELECT
          ? read(ready, sockets.select(ready), sink)
          : read(peers, peers.length, sink);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  private boolean read(int[] readable, int count, FrameSink sink) {
    boolean moved = false;
    for (int i = 0; i < count; i++) {
      TcpLink link = requireNonNull(byPeer[readable[i]]);
      moved |= link.receive(sink);
      owesAcknowledgements |= link.acknowledgement().isOwed();
      if (link.hasEnded()) {
        remove(readable[i]);
        return true;
      }
    }
    return moved;
  }

  private void acknowledge(long now) {
    owesAcknowledgements = false;
    for (int peer : peers) {
      BurstAcknowledgement acknowledgement = requireNonNull(byPeer[peer]).acknowledgement();
      acknowledgement.sendIfDue(now);
      owesAcknowledgements |= acknowledgement.isOwed();
    }
  }

  /** See {@link dev.muster.fabric.Fabric#prepareToSleep}. A rank stays awake to acknowledge. */
  boolean prepareToSleep() {
    watcher.watch();
    return !owesAcknowledgements;
  }

  /** Lets go of the sockets, which the event loop closes. */
  void close() {
    try {
      sockets.close();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}

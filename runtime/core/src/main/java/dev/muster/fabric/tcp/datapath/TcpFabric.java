package dev.muster.fabric.tcp.datapath;

import static java.util.Objects.requireNonNull;

import dev.muster.diagnosis.DiagnosedException;
import dev.muster.diagnosis.Diagnosis;
import dev.muster.fabric.Doorbell;
import dev.muster.fabric.Fabric;
import dev.muster.fabric.FrameSink;
import dev.muster.fabric.Link;
import dev.muster.fabric.tcp.address.PeerDirectory;
import dev.muster.fabric.tcp.connect.ConnectResults;
import dev.muster.fabric.tcp.connect.EventLoopSocket;
import dev.muster.fabric.tcp.connect.TcpConnector;
import io.netty.channel.IoEventLoop;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.channels.SelectionKey;
import java.nio.channels.Selector;
import java.nio.channels.SocketChannel;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;

/** The tcp fabric of one rank. It has one connection to each peer, which is made on first use. */
public final class TcpFabric implements Fabric {
  /** Up to this many sockets, reading each costs less than first asking which are ready. */
  private static final int MAX_WITHOUT_SELECT = 2;

  private final IoEventLoop loop;
  private final TcpConnector connector;
  private final ConnectResults results;
  private final PeerDirectory directory;
  private final SocketWatcher watcher;
  private final NagleControl nagle;
  private final Selector selector = Selector.open();
  private final StagingBuffer out = new StagingBuffer();
  private final StagingBuffer in = new StagingBuffer();
  private final Map<Integer, TcpLink> links = new HashMap<>();
  private final Map<TcpLink, EventLoopSocket<SocketChannel>> sockets = new HashMap<>();
  private final List<TcpLink> connected = new ArrayList<>();
  private final List<TcpLink> ready = new ArrayList<>();
  private final Consumer<SelectionKey> noteReady = this::noteReady;

  public TcpFabric(
      IoEventLoop loop,
      TcpConnector connector,
      ConnectResults results,
      PeerDirectory directory,
      Doorbell doorbell)
      throws IOException {
    this.loop = loop;
    this.connector = connector;
    this.results = results;
    this.directory = directory;
    this.watcher = new SocketWatcher(loop, doorbell);
    this.nagle = new NagleControl(this::runSoon, System::nanoTime);
  }

  private void runSoon(Runnable task) {
    var _ = loop.schedule(task, NagleControl.TIMER_MILLIS, TimeUnit.MILLISECONDS);
  }

  /** Returns the link to a peer, and starts connecting unless the peer has connected first. */
  public Link link(int peer) {
    TcpLink link = links.get(peer);
    if (link == null) {
      link = new TcpLink(peer, directory, connector, nagle);
      links.put(peer, link);
      connector.connect(peer);
    }
    return link;
  }

  /** The peers whose links have been asked for or accepted, and have not ended. */
  public List<Integer> linkedPeers() {
    return links.entrySet().stream()
        .filter(link -> !link.getValue().hasEnded())
        .map(Map.Entry::getKey)
        .toList();
  }

  @Override
  public boolean poll(FrameSink sink) {
    nagle.end();
    try {
      boolean moved = adoptConnection();
      List<TcpLink> readable = connected;
      if (connected.size() > MAX_WITHOUT_SELECT) {
        ready.clear();
        selector.selectNow(noteReady);
        readable = ready;
      }
      for (int i = 0; i < readable.size(); i++) {
        TcpLink link = readable.get(i);
        moved |= link.receive(sink);
        if (link.hasEnded()) {
          closeLink(link);
          return true;
        }
      }
      return moved;
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  /** Has the connection of a peer closed, once the frame that is arriving from it has been read. */
  public void end(int peer) {
    requireNonNull(links.get(peer)).end();
  }

  private void closeLink(TcpLink link) throws IOException {
    EventLoopSocket<SocketChannel> connection = requireNonNull(sockets.remove(link));
    connected.remove(link);
    connection.socket.keyFor(selector).cancel();
    selector.selectNow(_ -> {}); // a selector holds the descriptor until it next selects
    watcher.close(connection);
  }

  private void noteReady(SelectionKey key) {
    ready.add((TcpLink) key.attachment());
  }

  private boolean adoptConnection() throws IOException {
    ConnectResults.Result result = results.take();
    if (result instanceof ConnectResults.Failed failed) {
      throw new DiagnosedException(failed.diagnosis());
    }
    if (result instanceof ConnectResults.Unreachable(int peer, Diagnosis why)) {
      directory.lost(peer, why);
      end(peer);
    }
    if (result instanceof ConnectResults.Connected made) {
      TcpLink link =
          links.computeIfAbsent(
              made.peer(), peer -> new TcpLink(peer, directory, connector, nagle));
      made.connection().socket.register(selector, SelectionKey.OP_READ, link);
      watcher.add(made.connection(), link);
      sockets.put(link, made.connection());
      connected.add(link);
      link.connect(made.connection().socket, out, in);
    }
    return result != null;
  }

  @Override
  public boolean prepareToSleep() {
    watcher.watch();
    return true;
  }

  @Override
  public void close() {
    // The loop closes every socket that it has, which is all of them.
    loop.shutdownGracefully(0, 0, TimeUnit.SECONDS).syncUninterruptibly();
    try {
      selector.close();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}

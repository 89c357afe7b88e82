package dev.muster.fabric.tcp.datapath;

import static java.util.Objects.requireNonNull;

import dev.muster.diagnosis.DiagnosedException;
import dev.muster.diagnosis.Diagnosis;
import dev.muster.fabric.Doorbell;
import dev.muster.fabric.Fabric;
import dev.muster.fabric.FrameSink;
import dev.muster.fabric.Link;
import dev.muster.fabric.tcp.address.GlobalRank;
import dev.muster.fabric.tcp.address.PeerDirectory;
import dev.muster.fabric.tcp.address.TcpAddress;
import dev.muster.fabric.tcp.connect.ConnectResults;
import dev.muster.fabric.tcp.connect.TcpConnector;
import io.netty.channel.IoEventLoop;
import java.io.IOException;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.TimeUnit;

/** The tcp fabric of one rank. It has one connection to each peer, which is made on first use. */
public final class TcpFabric implements Fabric {
  private final IoEventLoop loop;
  final TcpConnector connector;
  private final ConnectResults results;
  private final PeerDirectory directory;
  private final Doorbell doorbell;
  private final StagingBuffer out;
  private final StagingBuffer in;
  private final ConnectedLinks connected;
  private final Map<Integer, TcpLink> links = new HashMap<>();

  public TcpFabric(
      IoEventLoop loop,
      TcpConnector connector,
      ConnectResults results,
      PeerDirectory directory,
      Doorbell doorbell)
      throws IOException {
    this(loop, connector, results, directory, doorbell, new StagingBuffer(), new StagingBuffer());
  }

  private TcpFabric(
      IoEventLoop loop,
      TcpConnector connector,
      ConnectResults results,
      PeerDirectory directory,
      Doorbell doorbell,
      StagingBuffer out,
      StagingBuffer in)
      throws IOException {
    this.loop = loop;
    this.connector = connector;
    this.results = results;
    this.directory = directory;
    this.doorbell = doorbell;
    this.out = out;
    this.in = in;
    this.connected = new ConnectedLinks(loop, doorbell, out, in);
  }

  /**
   * Returns one end of a {@link TcpLoopback}. It shares this fabric's buffers, so the two must not
   * be used at the same time.
   */
  TcpFabric sibling(GlobalRank self, TcpAddress address, PeerDirectory peers) throws IOException {
    ConnectResults its = new ConnectResults(doorbell);
    return new TcpFabric(
        loop, connector.sibling(self, peers, address, its), its, peers, doorbell, out, in);
  }

  /** Closes a {@link #sibling}, and leaves the event loop running. */
  void closeSibling() {
    connected.close();
    connector.closeSibling();
  }

  /** Returns the link to a peer, and starts connecting unless the peer has connected first. */
  public Link link(int peer) {
    TcpLink link = links.get(peer);
    if (link == null) {
      link = addLink(peer);
      connector.connect(peer);
    }
    return link;
  }

  private TcpLink addLink(int peer) {
    TcpLink link = new TcpLink(peer, directory, connector, connected.nagle);
    links.put(peer, link);
    return link;
  }

  boolean isConnected(int peer) {
    return connected.contains(peer);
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
    boolean adopted = results.mayHaveMore() && adoptConnection();
    return connected.poll(sink) || adopted;
  }

  /** Has the connection of a peer closed, once the frame that is arriving from it has been read. */
  public void end(int peer) {
    requireNonNull(links.get(peer)).end();
  }

  /** Takes the result of one handshake, and returns whether there was one. */
  boolean adoptConnection() {
    ConnectResults.Result result = results.take();
    if (result instanceof ConnectResults.Failed failed) {
      throw new DiagnosedException(failed.diagnosis());
    }
    if (result instanceof ConnectResults.Unreachable(int peer, Diagnosis why)) {
      directory.lost(peer, why);
      end(peer);
    }
    if (result instanceof ConnectResults.Connected made) {
      TcpLink link = links.get(made.peer());
      connected.add(made.peer(), link == null ? addLink(made.peer()) : link, made.connection());
    }
    return result != null;
  }

  @Override
  public boolean prepareToSleep() {
    return connected.prepareToSleep();
  }

  @Override
  public void close() {
    // The loop closes every socket that it has, which is all of them.
    loop.shutdownGracefully(0, 0, TimeUnit.SECONDS).syncUninterruptibly();
    connected.close();
  }
}

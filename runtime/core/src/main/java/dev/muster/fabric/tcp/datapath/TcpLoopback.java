package dev.muster.fabric.tcp.datapath;

import dev.muster.diagnosis.DiagnosedException;
import dev.muster.fabric.Fabric;
import dev.muster.fabric.FrameSink;
import dev.muster.fabric.Link;
import dev.muster.fabric.Loopback;
import dev.muster.fabric.tcp.address.GlobalRank;
import dev.muster.fabric.tcp.address.PeerDirectory;
import dev.muster.fabric.tcp.address.TcpAddress;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.nio.channels.ServerSocketChannel;
import java.util.List;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/**
 * A tcp connection from a rank to itself, between two private fabrics. They connect as two ranks
 * do, with the rank's tokens, so that code has run before the first message too.
 */
public final class TcpLoopback implements Loopback, Fabric {
  /** The loopback interface answers at once, unless it is down or a firewall drops its packets. */
  private static final long MAX_WAIT_NANOS = 250_000_000;

  private final int self;
  private final TcpFabric client;
  private final TcpFabric server;

  /** What one end knows. To the engine, the other end is the rank itself. */
  private record Directory(int self, GlobalRank other, TcpAddress server) implements PeerDirectory {
    @Override
    public TcpAddress address(int peer) {
      return server;
    }

    @Override
    public String describe(int peer) {
      return "this rank itself";
    }

    @Override
    public GlobalRank globalRank(int peer) {
      return other;
    }

    @Override
    public int peer(GlobalRank rank) {
      return self;
    }
  }

  private TcpLoopback(TcpFabric fabric, int self, int port) throws IOException {
    TcpAddress own = fabric.connector.address();
    TcpAddress address = new TcpAddress(List.of(), port, own.clientToken(), own.serverToken());
    UUID job = new UUID(0, 0);
    GlobalRank first = new GlobalRank(job, 0);
    GlobalRank second = new GlobalRank(job, 1);
    this.self = self;
    this.client = fabric.sibling(first, address, new Directory(self, second, address));
    try {
      this.server = fabric.sibling(second, address, new Directory(self, first, address));
    } catch (IOException e) {
      client.closeSibling();
      throw e;
    }
  }

  /**
   * Makes the connection. It returns null if this host does not allow that, which need not keep the
   * rank from reaching its peers.
   *
   * @param fabric the rank's own, whose event loop and buffers it borrows
   */
  public static @Nullable TcpLoopback open(TcpFabric fabric, int self) {
    TcpLoopback loopback;
    try {
      loopback = listen(fabric, self);
    } catch (IOException notAllowed) {
      return null;
    }
    if (loopback.connect()) {
      loopback.prepareToSleep(); // Its first frame then takes the code that wakes a rank.
      return loopback;
    }
    loopback.close();
    return null;
  }

  private static TcpLoopback listen(TcpFabric fabric, int self) throws IOException {
    ServerSocketChannel listener = ServerSocketChannel.open();
    try {
      listener.bind(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0));
      TcpLoopback loopback = new TcpLoopback(fabric, self, listener.socket().getLocalPort());
      loopback.server.connector.listen(listener);
      return loopback;
    } catch (IOException e) {
      listener.close();
      throw e;
    }
  }

  @SuppressWarnings("ThreadPriorityCheck") // a yield only lends the CPU; nothing depends on it
  private boolean connect() {
    client.link(self);
    try {
      for (long start = System.nanoTime(); System.nanoTime() - start < MAX_WAIT_NANOS; ) {
        client.adoptConnection();
        server.adoptConnection();
        if (client.isConnected(self) && server.isConnected(self)) {
          return true;
        }
        Thread.yield();
      }
      return false;
    } catch (DiagnosedException | UncheckedIOException notAllowed) {
      return false;
    }
  }

  @Override
  public Fabric fabric() {
    return this;
  }

  @Override
  public Link link() {
    return client.link(self);
  }

  @Override
  public boolean poll(FrameSink sink) {
    boolean moved = client.poll(sink);
    return server.poll(sink) || moved;
  }

  @Override
  public boolean prepareToSleep() {
    boolean quiet = client.prepareToSleep();
    return server.prepareToSleep() && quiet;
  }

  @Override
  public void close() {
    client.closeSibling();
    server.closeSibling();
  }
}

package dev.muster.fabric.tcp;

import dev.muster.diagnosis.DiagnosedException;
import dev.muster.diagnosis.Reporter;
import dev.muster.fabric.Doorbell;
import dev.muster.fabric.Negotiator;
import dev.muster.fabric.tcp.address.LocalAddresses;
import dev.muster.fabric.tcp.address.PeerDirectory;
import dev.muster.fabric.tcp.address.TcpAddress;
import dev.muster.fabric.tcp.connect.BackgroundEventLoop;
import dev.muster.fabric.tcp.connect.ConnectResults;
import dev.muster.fabric.tcp.connect.TcpConnector;
import dev.muster.fabric.tcp.datapath.TcpFabric;
import dev.muster.fabric.tcp.port.PortServer;
import dev.muster.os.RandomTokens;
import dev.muster.settings.Setting;
import dev.muster.settings.Settings;
import io.netty.channel.IoEventLoop;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.BindException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.nio.channels.ServerSocketChannel;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A rank's listening socket, before it is known whether any peer needs it. Netty and its thread
 * start only when it is opened.
 */
public final class TcpEndpoint implements AutoCloseable {
  private static final int BACKLOG = 4096;

  private final ServerSocketChannel listener;
  private final TcpAddress address;
  private final Settings settings;

  /**
   * Listens on an interface and a port that the settings allow.
   *
   * @throws DiagnosedException if there is none
   */
  public TcpEndpoint(Settings settings) throws IOException {
    List<InetAddress> hosts = LocalAddresses.select(settings.iface());
    this.settings = settings;
    this.listener =
        listen(settings.iface().isPresent() ? hosts.getFirst() : null, settings.ports());
    int port = ((InetSocketAddress) listener.getLocalAddress()).getPort();
    this.address = new TcpAddress(hosts, port, RandomTokens.nextUuid(), RandomTokens.nextUuid());
  }

  private static ServerSocketChannel listen(@Nullable InetAddress host, Settings.PortRange ports)
      throws IOException {
    String refusal = "";
    for (int port = ports.low(); port <= ports.high(); port++) {
      // A new socket each time: one that lost a race for a port may be left bound to it.
      ServerSocketChannel listener = ServerSocketChannel.open();
      try {
        return listener.bind(new InetSocketAddress(host, port), BACKLOG);
      } catch (BindException e) {
        listener.close();
        refusal = String.valueOf(e.getMessage());
      }
    }
    throw new DiagnosedException(
        "NoFreePort",
        "No port from " + ports.low() + " to " + ports.high() + " can be had: " + refusal + ".",
        "Give " + Setting.PORT_RANGE.variable() + " a free port for each rank of a host.");
  }

  public TcpAddress address() {
    return address;
  }

  /**
   * Starts to accept connections from peers. The fabric takes over the socket.
   *
   * @param negotiator gets each new connection first, if the other end has one too
   */
  public TcpFabric open(
      int rank,
      PeerDirectory directory,
      Doorbell doorbell,
      Reporter reporter,
      @Nullable Negotiator negotiator)
      throws IOException {
    IoEventLoop loop = BackgroundEventLoop.start();
    ConnectResults results = new ConnectResults(doorbell);
    TcpConnector connector =
        new TcpConnector(
            loop,
            directory.globalRank(rank),
            directory,
            address,
            settings,
            results,
            reporter,
            negotiator);
    connector.listen(listener);
    return new TcpFabric(loop, connector, results, directory, doorbell);
  }

  /** Opens a port for {@code MPI_Comm_accept}. The port takes over the socket. */
  public PortServer openPort() {
    return new PortServer(listener, address, settings);
  }

  @Override
  public void close() {
    try {
      listener.close();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}

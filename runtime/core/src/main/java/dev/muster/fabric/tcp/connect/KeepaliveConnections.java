package dev.muster.fabric.tcp.connect;

import dev.muster.diagnosis.Diagnosis;
import dev.muster.fabric.tcp.address.GlobalRank;
import dev.muster.fabric.tcp.address.TcpAddress;
import dev.muster.os.Keepalive;
import dev.muster.settings.Setting;
import dev.muster.settings.Settings;
import io.netty.channel.nio.NioIoOps;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.Socket;
import java.net.StandardSocketOptions;
import java.nio.ByteBuffer;
import java.nio.channels.SocketChannel;
import java.util.HashSet;
import java.util.Set;
import java.util.function.Consumer;

/**
 * Notices that another host has stopped answering. To each address that this rank has connected to,
 * it keeps one more connection, which carries no data and has TCP keepalive on. The other kernel
 * answers the probes, so a peer may compute or even be stopped for any time. The pair's own
 * connection cannot do this: with data in flight the kernel does not probe, but retransmits for a
 * quarter of an hour.
 */
public final class KeepaliveConnections {
  private final TcpConnector connector;
  private final Consumer<Diagnosis> lost;
  private final Set<InetAddress> watched = new HashSet<>();

  KeepaliveConnections(TcpConnector connector, Consumer<Diagnosis> lost) {
    this.connector = connector;
    this.lost = lost;
  }

  /** Watches the path of a connection that this rank has just made. */
  void watch(Socket made, int peer, String peerName, TcpAddress theirs) {
    InetAddress host = made.getInetAddress();
    if (!watched.add(host)) {
      return;
    }
    InetSocketAddress target = new InetSocketAddress(host, theirs.port());
    try {
      EventLoopSocket<SocketChannel> connection = connector.register(SocketChannel.open());
      enableKeepalive(connection.socket, connector.settings());
      GlobalRank self = new GlobalRank(connector.self().job(), HandshakeMessage.KEEPALIVE);
      Runnable silent = () -> lost.accept(silence(peerName, target));
      Runnable onConnect =
          () ->
              sendHandshake(
                  connection,
                  new HandshakeMessage(self, peer, theirs.clientToken(), false),
                  silent);
      if (connection.socket.connect(target)) {
        onConnect.run();
      } else {
        connection.onReady(NioIoOps.CONNECT, onConnect);
      }
    } catch (IOException outOfDescriptors) {
      watched.remove(host); // the next connection tries again, or says why it cannot be made
    }
  }

  /** Has the kernel fail an idle socket whose other host has gone silent. */
  public static void enableKeepalive(SocketChannel socket, Settings settings) throws IOException {
    for (var option : Keepalive.outlasting(settings.hostTimeout().limit()).entrySet()) {
      socket.setOption(option.getKey(), option.getValue());
    }
    socket.setOption(StandardSocketOptions.SO_KEEPALIVE, true);
  }

  private static void sendHandshake(
      EventLoopSocket<SocketChannel> connection, HandshakeMessage message, Runnable silent) {
    try {
      if (connection.socket.finishConnect()) {
        connection.socket.write(message.encode());
        connection.onReady(NioIoOps.READ, () -> ended(connection, silent));
      }
    } catch (IOException peerHasLeft) {
      connection.close();
    }
  }

  /** A host that closes or resets the connection is alive; its agent reports on its ranks. */
  private static void ended(EventLoopSocket<SocketChannel> connection, Runnable silent) {
    try {
      if (connection.socket.read(ByteBuffer.allocate(1)) == 0) {
        return;
      }
    } catch (IOException e) {
      if (!"Connection reset".equals(e.getMessage())) { // the JDK's own words, in any locale
        silent.run();
      }
    }
    connection.close();
  }

  private Diagnosis silence(String peerName, InetSocketAddress target) {
    return new Diagnosis(
        "NetworkLost",
        "The network to "
            + peerName
            + " has stopped working: "
            + TcpAddress.describe(target)
            + " has not answered for "
            + connector.settings().hostTimeout().limit().toSeconds()
            + " s.",
        "Repair the link, route or firewall between the two hosts, or set "
            + Setting.IFACE.variable()
            + " to another interface.");
  }
}

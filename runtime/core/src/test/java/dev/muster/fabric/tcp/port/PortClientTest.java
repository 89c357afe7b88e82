package dev.muster.fabric.tcp.port;

import static org.assertj.core.api.Assertions.assertThat;

import dev.muster.fabric.RootConnection;
import dev.muster.fabric.tcp.address.TcpAddress;
import dev.muster.settings.Settings;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.nio.channels.ServerSocketChannel;
import java.nio.channels.SocketChannel;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.concurrent.FutureTask;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

class PortClientTest {
  private static final Settings SETTINGS = Settings.from(Map.of());

  /** The port is slow to answer at its first address, so the client tries the second too. */
  @Test
  @Timeout(60)
  void clientClosesItsOtherConnectionsBeforeItWaitsForTheAccept() throws Exception {
    InetAddress loopback = InetAddress.getLoopbackAddress();
    try (ServerSocketChannel listener = ServerSocketChannel.open()) {
      listener.bind(new InetSocketAddress(loopback, 0));
      TcpAddress port =
          new TcpAddress(
              List.of(loopback, loopback),
              listener.socket().getLocalPort(),
              UUID.randomUUID(),
              UUID.randomUUID());
      FutureTask<RootConnection> client =
          new FutureTask<>(() -> new PortClient(port, SETTINGS).connect(Duration.ofHours(1)));
      Thread.ofPlatform().daemon().start(client);

      try (SocketChannel slow = listener.accept();
          PortConnection quick = new PortConnection(listener.accept(), false, SETTINGS)) {
        quick.authenticateAsServer(port);
        byte[] _ = slow.socket().getInputStream().readAllBytes();

        assertThat(client).isNotDone();
        quick.confirmAccept();
        client.get().close();
      }
    }
  }
}

package dev.muster.fabric.tcp.port;

import static org.assertj.core.api.Assertions.assertThat;

import dev.muster.fabric.tcp.address.TcpAddress;
import dev.muster.settings.Settings;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.nio.channels.ServerSocketChannel;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.concurrent.FutureTask;
import org.junit.jupiter.api.Test;

class PortClientTest {
  /** The owner may accept either connection, and would wait for ever on one that is left open. */
  @Test
  void clientThatHasReachedAPortAtTwoAddressesKeepsOnlyOneWhileItWaits() throws Exception {
    Settings settings = Settings.from(Map.of());
    List<InetAddress> hosts =
        List.of(InetAddress.ofLiteral("127.0.0.2"), InetAddress.ofLiteral("127.0.0.3"));
    try (ServerSocket slow = new ServerSocket(0, 1, hosts.getFirst());
        ServerSocketChannel quick =
            ServerSocketChannel.open()
                .bind(new InetSocketAddress(hosts.getLast(), slow.getLocalPort()))) {
      TcpAddress port =
          new TcpAddress(hosts, slow.getLocalPort(), UUID.randomUUID(), UUID.randomUUID());
      var client =
          new FutureTask<>(() -> new PortClient(port, settings).connect(Duration.ofMinutes(2)));
      Thread.ofPlatform().daemon().start(client);
      try (Socket unanswered = slow.accept();
          PortConnection answered = new PortConnection(quick.accept(), false, settings)) {
        unanswered.setSoTimeout(60_000);
        assertThat(unanswered.getInputStream().readNBytes(24)).as("the greeting").hasSize(24);
        answered.authenticateAsServer(port);

        assertThat(unanswered.getInputStream().read()).as("the end of the stream").isEqualTo(-1);
        answered.confirmAccept();
        client.get().close();
      }
    }
  }
}

package dev.muster.launcher.channel;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.muster.launcher.protocol.ControlLink;
import dev.muster.launcher.protocol.ControlMessage;
import dev.muster.launcher.protocol.ControlReceiver;
import dev.muster.launcher.tls.JobSecret;
import dev.muster.settings.Settings.PortRange;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.Socket;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import org.junit.jupiter.api.Test;

class ControlServerTest {
  private static final Duration LONG = Duration.ofSeconds(90);

  private static final class IdleReceiver implements ControlReceiver {
    final List<ControlLink> links = new CopyOnWriteArrayList<>();
    volatile boolean lost;

    @Override
    public void connected(ControlLink link) {
      links.add(link);
    }

    @Override
    public void received(ControlMessage message) {}

    @Override
    public void lost(String cause) {
      lost = true;
    }
  }

  @Test
  void idleConnectionsAreNotLoggedAndKeepNobodyOutWhileRefusalsAreLoggedAtALimitedRate()
      throws Exception {
    JobSecret secret = JobSecret.random();
    IdleReceiver agent = new IdleReceiver();
    List<String> log = new CopyOnWriteArrayList<>();
    List<Socket> idleSockets = new ArrayList<>();
    InetAddress loopback = InetAddress.getLoopbackAddress();
    try (ControlServer server =
            new ControlServer(secret, LONG, _ -> agent.links.isEmpty() ? agent : null, log::add);
        ControlClient client = new ControlClient(secret, LONG)) {
      String endpoint = server.listen(loopback, new PortRange(0, 0));
      int port = Integer.parseInt(endpoint.substring(endpoint.lastIndexOf(':') + 1));
      for (int i = 0; i < 2 * ControlServer.MAX_HANDSHAKES; i++) {
        idleSockets.add(new Socket(loopback, port));
      }
      client.connect("h", new InetSocketAddress(loopback, port), LONG, new IdleReceiver());
      await().atMost(LONG).until(() -> agent.links.size() == 1);

      IdleReceiver second = new IdleReceiver();
      client.connect("h", new InetSocketAddress(loopback, port), LONG, second);
      await().atMost(LONG).until(() -> second.lost);
      assertThat(agent.links).hasSize(1);
      assertThat(agent.lost).isFalse();
      assertThat(log).singleElement().asString().endsWith("this agent takes no more jobs.");

      for (int i = 0; i < 2 * ControlServer.LINES_PER_MINUTE; i++) {
        try (Socket httpClient = new Socket(loopback, port)) {
          httpClient.getOutputStream().write("GET / HTTP/1.1\r\n\r\n".getBytes(UTF_8));
          httpClient.getInputStream().readAllBytes();
        }
      }
      assertThat(log).hasSize(ControlServer.LINES_PER_MINUTE);
    } finally {
      for (Socket idleSocket : idleSockets) {
        idleSocket.close();
      }
    }
  }
}

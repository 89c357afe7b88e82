package dev.muster.launcher.bootstrap;

import dev.muster.diagnosis.DiagnosedException;
import dev.muster.launcher.channel.ControlClient;
import dev.muster.launcher.hosts.HostEntry;
import dev.muster.launcher.protocol.ControlReceiver;
import dev.muster.launcher.tls.JobSecret;
import dev.muster.settings.Setting;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.time.Duration;
import java.util.List;

/**
 * Connects to agents that something else starts, such as those of worker pods. It waits for one
 * that is not up yet.
 */
public final class ListeningBootstrap implements Bootstrap {
  private static final Duration RETRY = Duration.ofMillis(50);

  /**
   * This is long enough for a lost SYN, and short enough to find a pod soon after its network is
   * up.
   */
  private static final Duration CONNECT_TIMEOUT = Duration.ofSeconds(2);

  private final ControlClient client;
  private final Duration timeout;

  public ListeningBootstrap(JobSecret secret, Duration timeout) {
    client = new ControlClient(secret, timeout);
    this.timeout = timeout;
  }

  @Override
  public void connect(HostEntry host, ControlReceiver receiver) throws InterruptedException {
    long deadline = System.nanoTime() + timeout.toNanos();
    String cause = "Unknown host";
    do {
      List<InetAddress> addresses = HostAddresses.of(host.address());
      for (InetAddress address : addresses) {
        try {
          client.connect(
              host.name(),
              new InetSocketAddress(address, host.portOrDefault()),
              CONNECT_TIMEOUT,
              receiver);
          return;
        } catch (IOException notYet) {
          cause = String.valueOf(notYet.getMessage());
        }
      }
      Thread.sleep(RETRY);
    } while (System.nanoTime() - deadline < 0);
    throw new DiagnosedException(
        "AgentUnreachable",
        "Cannot reach the agent on %s (%s) after %d s: %s."
            .formatted(host.name(), host.endpoint(), timeout.toSeconds(), cause),
        "If it needs longer to start, raise " + Setting.CONNECT_TIMEOUT.variable() + ".");
  }

  @Override
  public void close() {
    client.close();
  }
}

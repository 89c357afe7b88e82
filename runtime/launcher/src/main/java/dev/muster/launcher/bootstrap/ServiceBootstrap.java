package dev.muster.launcher.bootstrap;

import dev.muster.diagnosis.DiagnosedException;
import dev.muster.diagnosis.Diagnosis;
import dev.muster.launcher.channel.ControlClient;
import dev.muster.launcher.hosts.HostEntry;
import dev.muster.launcher.protocol.ControlReceiver;
import dev.muster.launcher.tls.JobSecret;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.time.Duration;
import java.util.List;

/**
 * Connects to the agent service on each host. Unlike a pod's agent, the service should be listening
 * already.
 */
final class ServiceBootstrap implements Bootstrap {
  /** How long a closed port is tried, in case the service is being restarted. */
  private static final Duration RESTART = Duration.ofSeconds(3);

  private static final Duration RETRY = Duration.ofMillis(100);

  private final ControlClient client;
  private final String keyFile;
  private final Duration timeout;

  ServiceBootstrap(JobSecret key, String keyFile, Duration timeout) {
    client = new ControlClient(key, timeout);
    this.keyFile = keyFile;
    this.timeout = timeout;
  }

  @Override
  public void connect(HostEntry host, ControlReceiver receiver) throws InterruptedException {
    List<InetAddress> addresses = HostAddresses.of(host.address());
    if (addresses.isEmpty()) {
      throw HostAddresses.unknown(host);
    }
    long deadline = System.nanoTime() + RESTART.toNanos();
    String cause = "";
    boolean refused = false;
    do {
      for (InetAddress address : addresses) {
        InetSocketAddress service = new InetSocketAddress(address, host.portOrDefault());
        try {
          client.connect(host.name(), service, timeout.dividedBy(addresses.size()), receiver);
          return;
        } catch (IOException unreachable) {
          cause = String.valueOf(unreachable.getMessage());
          refused |= cause.startsWith("Connection refused");
        } catch (DiagnosedException rejected) {
          throw withRemedy(rejected.diagnosis());
        }
      }
      Thread.sleep(RETRY);
    } while (System.nanoTime() - deadline < 0);
    throw refused
        ? new DiagnosedException(
            "NoService",
            "No service listens on " + host.name() + " (" + host.endpoint() + ").",
            "Start \"muster agent -pwdfile FILE\" there, or leave out -pwdfile to use SSH.")
        : new DiagnosedException(
            "AgentUnreachable",
            "Cannot reach the service on %s (%s): %s."
                .formatted(host.name(), host.endpoint(), cause),
            "Let port " + host.portOrDefault() + " through its firewall.");
  }

  private DiagnosedException withRemedy(Diagnosis given) {
    String remedy =
        switch (given.reason()) {
          case "WrongSecret" -> "The key in " + keyFile + " must be the one that its service has.";
          case "AgentUnreachable" ->
              ("Only \"muster agent\" may listen on that port. " + given.remedy()).strip();
          default -> given.remedy();
        };
    return new DiagnosedException(given.reason(), given.evidence(), remedy);
  }

  @Override
  public void close() {
    client.close();
  }
}

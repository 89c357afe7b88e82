package dev.muster.launcher.bootstrap;

import dev.muster.diagnosis.DiagnosedException;
import dev.muster.launcher.bootstrap.starter.AgentStarter;
import dev.muster.launcher.bootstrap.starter.StartContext;
import dev.muster.launcher.channel.ControlClient;
import dev.muster.launcher.hosts.HostEntry;
import dev.muster.launcher.protocol.ControlReceiver;
import dev.muster.settings.Setting;
import java.io.IOException;
import java.net.InetSocketAddress;

/** Starts an agent on each host, and connects to it. The user's command travels only over TLS. */
final class StartingBootstrap implements Bootstrap {
  private final StartContext context;
  private final AgentStarter starter;
  private final ControlClient client;

  StartingBootstrap(StartContext context, AgentStarter starter) {
    this.context = context;
    this.starter = starter;
    client = new ControlClient(context.secret(), context.timeout());
  }

  @Override
  public void connect(HostEntry host, ControlReceiver receiver) throws InterruptedException {
    InetSocketAddress agent = starter.start(host);
    String endpoint = HostEntry.endpoint(agent.getHostString(), agent.getPort());
    context.processes().trace("The agent on " + host.name() + " listens on " + endpoint + ".");
    if (agent.isUnresolved()) {
      throw HostAddresses.unknown(host);
    }
    try {
      client.connect(host.name(), agent, context.timeout(), receiver);
    } catch (IOException unreachable) {
      throw new DiagnosedException(
          "AgentUnreachable",
          "An agent has started on %s, but %s cannot be reached: %s."
              .formatted(host.name(), endpoint, unreachable.getMessage()),
          "Set " + Setting.PORT_RANGE.variable() + " to ports that its firewall lets in.");
    }
  }

  @Override
  public void close() {
    context.processes().closeInputs();
    client.close();
    starter.cleanUp();
    context.processes().terminate();
  }
}

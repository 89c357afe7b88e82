package dev.muster.launcher.bootstrap;

import dev.muster.launcher.agent.AgentSession;
import dev.muster.launcher.distribution.Distribution;
import dev.muster.launcher.hosts.HostEntry;
import dev.muster.launcher.protocol.ControlLink;
import dev.muster.launcher.protocol.ControlMessage;
import dev.muster.launcher.protocol.ControlReceiver;
import java.util.Map;

/**
 * Runs this host's agent as a thread of mpiexec, which saves starting a second JVM, a port and TLS.
 */
final class LocalBootstrap implements Bootstrap {
  private final Distribution distribution;
  private final Map<String, String> environment;

  LocalBootstrap(Distribution distribution, Map<String, String> environment) {
    this.distribution = distribution;
    this.environment = environment;
  }

  @Override
  public void connect(HostEntry host, ControlReceiver mpiexec) {
    AgentSession agent = new AgentSession(distribution, environment);
    agent.connected(new InProcessLink(mpiexec));
    mpiexec.connected(new InProcessLink(agent));
    Thread.ofPlatform()
        .name("agent")
        .daemon()
        .uncaughtExceptionHandler(
            (_, bug) -> {
              bug.printStackTrace();
              mpiexec.lost("it crashed");
            })
        .start(agent::run);
  }

  @Override
  public void close() {}

  private record InProcessLink(ControlReceiver receiver) implements ControlLink {
    @Override
    public void send(ControlMessage message) {
      receiver.received(message);
    }

    @Override
    public void close() {
      receiver.lost("it closed the link");
    }

    @Override
    public boolean isInProcess() {
      return true;
    }
  }
}

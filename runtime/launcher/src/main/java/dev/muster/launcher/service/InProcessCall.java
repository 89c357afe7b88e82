package dev.muster.launcher.service;

import dev.muster.launcher.agent.AgentSession;
import dev.muster.launcher.distribution.Distribution;
import dev.muster.launcher.os.Signal;
import dev.muster.launcher.protocol.ControlLink;
import dev.muster.launcher.protocol.ControlMessage;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** A call that the agent's own process serves, which saves the time and the memory of a JVM. */
final class InProcessCall implements Call {
  private final AgentSession session = new AgentSession(Distribution.running(), Map.of());
  private volatile @Nullable ControlLink link;

  /**
   * Serves the call to its end. Until it comes, this reaps the orphans of a container.
   *
   * @return why mpiexec was lost, unless it disconnected after a job
   */
  Optional<String> run() {
    Optional<String> loss = session.run();
    disconnect();
    return loss;
  }

  @Override
  public void connected(ControlLink link) {
    this.link = link;
    session.connected(link);
  }

  @Override
  public void received(ControlMessage message) {
    session.received(message);
  }

  @Override
  public void lost(String cause) {
    session.lost(cause);
  }

  @Override
  public void terminate(Signal signal) {
    session.terminate(signal);
  }

  @Override
  public void abort(String cause) {
    session.lost(cause);
    disconnect();
  }

  private void disconnect() {
    Optional.ofNullable(link).ifPresent(ControlLink::close);
  }
}

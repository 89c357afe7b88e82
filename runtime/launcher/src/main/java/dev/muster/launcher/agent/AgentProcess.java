package dev.muster.launcher.agent;

import dev.muster.launcher.channel.ControlServer;
import dev.muster.launcher.distribution.Distribution;
import dev.muster.launcher.os.Signal;
import dev.muster.launcher.os.SignalHandlers;
import dev.muster.launcher.output.Messages;
import dev.muster.launcher.tls.JobSecret;
import dev.muster.settings.Settings.PortRange;
import java.net.InetAddress;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * An agent with its own process and port. It serves the first mpiexec that proves it has the job
 * secret.
 */
public final class AgentProcess {
  public static final String NAME = "muster agent";

  private final AgentSession session;
  private final ControlServer server;
  private final AtomicBoolean claimed = new AtomicBoolean();

  public AgentProcess(Map<String, String> environment, JobSecret secret, Duration timeout) {
    AgentSession only = new AgentSession(Distribution.running(), environment);
    session = only;
    onTerminationSignal(only::terminate);
    server =
        new ControlServer(
            secret, timeout, _ -> claimed.getAndSet(true) ? null : only, AgentProcess::log);
  }

  public static void onTerminationSignal(Consumer<Signal> action) {
    for (Signal signal : List.of(Signal.TERM, Signal.INT, Signal.HUP)) {
      SignalHandlers.handle(signal, () -> action.accept(signal));
    }
    // A batch scheduler sends SIGUSR1 to all processes of a job, but it is meant for the ranks.
    SignalHandlers.handle(Signal.USR1, () -> {});
  }

  public static void log(String line) {
    Messages.print(NAME, line);
  }

  /** See {@link ControlServer#listen}. */
  public String listen(@Nullable InetAddress address, PortRange ports) {
    return server.listen(address, ports);
  }

  /**
   * Stops waiting for mpiexec to connect. Once it has connected, this does nothing, and only the
   * lease can expire.
   */
  public void giveUp(String cause) {
    if (!claimed.getAndSet(true)) {
      session.lost(cause);
    }
  }

  /**
   * Serves mpiexec, and returns how it was lost. The result is empty if it disconnected after a
   * job, or if a signal ended the agent.
   */
  public Optional<String> serve() {
    Optional<String> loss = session.run().map(cause -> "Lost mpiexec: " + cause + ".");
    loss.ifPresent(AgentProcess::log);
    server.close();
    return loss;
  }
}

package dev.muster.launcher.service;

import dev.muster.launcher.channel.ControlServer;
import dev.muster.launcher.protocol.ControlReceiver;
import java.io.IOException;
import java.lang.ProcessBuilder.Redirect;
import java.time.Duration;
import java.util.List;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * Starts a process for each job, since an agent owns its process's children and directory. So jobs
 * fail and are cleaned up one by one, and the service keeps nothing of a job that has ended.
 */
public final class AgentService implements ControlServer.ClientAcceptor {
  /** An agent that is still there by then ends its job at once, as the service's pipe closes. */
  private static final Duration STOP_TIMEOUT = Duration.ofSeconds(60);

  private final List<String> agentCommand;
  private final Consumer<String> log;
  private final Set<Process> agents = ConcurrentHashMap.newKeySet();
  private long jobs;
  private boolean stopping;

  public AgentService(List<String> agentCommand, Consumer<String> log) {
    this.agentCommand = agentCommand;
    this.log = log;
  }

  @Override
  public synchronized @Nullable ControlReceiver accept(String client) {
    if (stopping) {
      return null;
    }
    String job = "Job " + ++jobs;
    try {
      Process agent = new ProcessBuilder(agentCommand).redirectError(Redirect.INHERIT).start();
      agents.add(agent);
      var _ = agent.onExit().thenAccept(agents::remove);
      log.accept(job + " came from " + client + ". Its agent is process " + agent.pid() + ".");
      return new MessageRelay(agent, outcome -> log.accept(job + " " + outcome + "."));
    } catch (IOException failed) {
      log.accept(job + " got no agent: " + failed.getMessage() + ".");
      return null;
    }
  }

  /** Takes no more jobs, and ends those that run. Their ranks get SIGTERM and the grace period. */
  public void stop() throws InterruptedException {
    synchronized (this) {
      stopping = true;
    }
    // Process.destroy would also close the pipes, and mpiexec would not hear the cause.
    agents.forEach(agent -> agent.toHandle().destroy());
    long deadline = System.nanoTime() + STOP_TIMEOUT.toNanos();
    for (Process agent : agents) {
      agent.waitFor(Duration.ofNanos(deadline - System.nanoTime()));
    }
  }
}

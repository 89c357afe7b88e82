package dev.muster.launcher.agent;

import dev.muster.launcher.distribution.Distribution;
import dev.muster.launcher.os.Signal;
import dev.muster.launcher.protocol.ControlLink;
import dev.muster.launcher.protocol.ControlMessage;
import dev.muster.launcher.protocol.ControlReceiver;
import java.time.Duration;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;

/**
 * Serves one mpiexec until the link ends. It runs that mpiexec's jobs one after another, each on a
 * new {@link AgentLoop}. There are two jobs if a fabric is checked before the user's program
 * starts.
 */
public final class AgentSession implements ControlReceiver {
  /** How long an agent that was told to end waits for mpiexec to take its last messages. */
  private static final Duration DISCONNECT_TIMEOUT = Duration.ofSeconds(18);

  private final Distribution distribution;
  private final Map<String, String> environment;
  private final CountDownLatch linkEnded = new CountDownLatch(1);
  private AgentLoop loop;
  private boolean connected;
  private boolean betweenJobs;
  private boolean ending;

  /**
   * Makes a session.
   *
   * @param environment what its ranks inherit, with that of a {@link ControlMessage.ServeCall} on
   *     top
   */
  public AgentSession(Distribution distribution, Map<String, String> environment) {
    this.distribution = distribution;
    this.environment = new LinkedHashMap<>(environment);
    loop = new AgentLoop(distribution, this.environment);
  }

  @Override
  public synchronized void connected(ControlLink link) {
    connected = true;
    loop.connected(new SessionLink(link));
  }

  @Override
  public synchronized void received(ControlMessage message) {
    if (message instanceof ControlMessage.ServeCall call) {
      environment.putAll(call.environment());
      AgentProcess.enter(call.directory());
      return;
    }
    betweenJobs &= !(message instanceof ControlMessage.Launch);
    loop.received(message);
  }

  @Override
  public synchronized void lost(String cause) {
    ending = true;
    loop.lost(cause);
    linkEnded.countDown();
  }

  /** Ends the session, as {@link AgentLoop#terminate} ends a job. */
  public synchronized void terminate(Signal signal) {
    ending = true;
    loop.terminate(signal);
  }

  /**
   * Serves mpiexec to the end, on the calling thread.
   *
   * @return why mpiexec was lost, unless it disconnected after a job
   */
  public Optional<String> run() {
    AgentLoop running;
    Optional<String> lost;
    do {
      running = current();
      lost = running.run();
    } while (!running.equals(current()));
    awaitDisconnect();
    synchronized (this) {
      return betweenJobs ? Optional.empty() : lost;
    }
  }

  private void awaitDisconnect() {
    synchronized (this) {
      if (!connected) {
        return;
      }
    }
    try {
      var _ = linkEnded.await(DISCONNECT_TIMEOUT.toSeconds(), TimeUnit.SECONDS);
    } catch (InterruptedException interrupted) {
      Thread.currentThread().interrupt();
    }
  }

  private synchronized AgentLoop current() {
    return loop;
  }

  private synchronized void prepareNext(ControlLink link) {
    if (!ending) {
      betweenJobs = true;
      loop = new AgentLoop(distribution, environment);
      loop.connected(link);
    }
  }

  /** The next loop is in place before mpiexec hears that this one has finished. */
  private final class SessionLink implements ControlLink {
    private final ControlLink link;

    SessionLink(ControlLink link) {
      this.link = link;
    }

    @Override
    public void send(ControlMessage message) {
      if (message instanceof ControlMessage.Finished) {
        prepareNext(this);
      }
      link.send(message);
    }

    @Override
    public void close() {
      link.close();
    }
  }
}

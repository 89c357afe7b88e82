package dev.muster.launcher.service;

import static java.util.Objects.requireNonNull;

import dev.muster.launcher.agent.AgentProcess;
import dev.muster.launcher.channel.ControlServer;
import dev.muster.launcher.os.Signal;
import dev.muster.launcher.protocol.ControlLink;
import dev.muster.launcher.protocol.ControlMessage;
import dev.muster.launcher.protocol.ControlReceiver;
import dev.muster.launcher.tls.JobSecret;
import dev.muster.settings.RankVariables;
import dev.muster.settings.Settings.PortRange;
import java.io.UncheckedIOException;
import java.net.InetAddress;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.atomic.AtomicBoolean;
import org.jspecify.annotations.Nullable;

/**
 * An agent with a port. It serves every call that proves the secret, in turn or at once.
 *
 * <p>A launcher keeps one more link to it, over which it begins and ends attempts. The calls of an
 * attempt end with it, and also when that link is lost.
 */
public final class AgentService {
  /** How long an agent lives, unless a signal ends it first. */
  public enum Lifetime {
    /** Until its launcher releases it or is lost. With no launcher, until its calls have ended. */
    ONE_LAUNCHER,
    /** Until a launcher releases it. One that is lost may be replaced. */
    UNTIL_RELEASED,
    /** As long as its pod. */
    POD,
    /**
     * As long as its host. Its own process serves no job, so that none can harm the service or
     * leave anything in it.
     */
    HOST
  }

  /** Is told that a launcher was lost, once the ranks are gone, if the agent goes on. */
  public interface LossListener {
    /** Takes the sentence that describes the loss, and the variables of the last attempt. */
    void launcherLost(String loss, Map<String, String> variables);
  }

  /** A host's service exits by then, and a call that is left ends as its pipe closes. */
  private static final Duration HOST_STOP_TIMEOUT = Duration.ofSeconds(60);

  /** Other agents wait for the whole grace period, and are killed by whoever signalled them. */
  private static final Duration STOP_TIMEOUT = Duration.ofDays(365);

  private final Lifetime lifetime;
  private final Map<String, String> environment;
  private final RunningCalls calls;
  private final HostSlots slots;
  private final ControlServer server;
  private final CompletableFuture<Optional<String>> end = new CompletableFuture<>();
  private final AtomicBoolean reached = new AtomicBoolean();

  /** Handles the launchers' messages in their order. It may wait for ranks to end. */
  private final ExecutorService attempts =
      Executors.newSingleThreadExecutor(Thread.ofPlatform().name("attempts").daemon().factory());

  private LossListener lossListener = (_, _) -> {};
  private Map<String, String> attemptVariables = Map.of();
  private volatile @Nullable ControlLink launcher;
  private volatile boolean hadLauncher;
  private volatile boolean signalled;

  /**
   * Makes an agent, which takes over this process's signals and children.
   *
   * @param environment what its ranks inherit
   * @param callCommand starts a process that serves one call over its stdin and stdout
   */
  public AgentService(
      Lifetime lifetime,
      Map<String, String> environment,
      JobSecret secret,
      Duration handshakeTimeout,
      List<String> callCommand) {
    this.lifetime = lifetime;
    this.environment = environment;
    boolean host = lifetime == Lifetime.HOST;
    calls = new RunningCalls(callCommand, !host, host ? AgentProcess::log : _ -> {}, this::idle);
    calls.admit(environment);
    String scope = environment.getOrDefault(RankVariables.SHM_SCOPE, "");
    slots = new HostSlots(scope.matches("\\d{1,3}") ? Integer.parseInt(scope) : 0, environment);
    server = new ControlServer(secret, handshakeTimeout, this::accept, AgentProcess::log);
    AgentProcess.onTerminationSignal(this::terminate);
  }

  /** Sets the listener. Call it before {@link #listen}. */
  public void onLauncherLost(LossListener listener) {
    lossListener = listener;
  }

  /** See {@link ControlServer#listen}. */
  public String listen(@Nullable InetAddress address, PortRange ports) {
    return server.listen(address, ports);
  }

  /** Stops waiting for a first connection. Once there was one, this does nothing. */
  public void giveUp(String cause) {
    if (!reached.getAndSet(true)) {
      finish(Optional.of(cause));
    }
  }

  /** Serves to the end of the agent's lifetime. If that was a loss, it returns what happened. */
  public Optional<String> serve() {
    calls.serveInProcess();
    Optional<String> loss = end.join().map(AgentService::describeLoss);
    loss.ifPresent(AgentProcess::log);
    server.close();
    return loss;
  }

  /** Whether a signal has told the agent to end. */
  public boolean wasSignalled() {
    return signalled;
  }

  private static String describeLoss(String cause) {
    return "Lost mpiexec: " + cause + ".";
  }

  private @Nullable ControlReceiver accept(String client) {
    reached.set(true);
    return signalled || end.isDone() ? null : new Connection(client);
  }

  private void idle(Optional<String> loss) {
    if (lifetime == Lifetime.ONE_LAUNCHER && !hadLauncher) {
      finish(loss);
    }
  }

  private void finish(Optional<String> loss) {
    end.complete(loss);
    calls.close();
  }

  private void terminate(Signal signal) {
    signalled = true;
    tellLauncher(new ControlMessage.AgentSignalled(signal.number()));
    calls.terminate(signal);
    try {
      calls.awaitNone(lifetime == Lifetime.HOST ? HOST_STOP_TIMEOUT : STOP_TIMEOUT);
    } catch (InterruptedException interrupted) {
      Thread.currentThread().interrupt();
    }
    if (calls.isEmpty()) {
      tellLauncher(new ControlMessage.AttemptEnded());
    }
    finish(Optional.empty());
  }

  private void tellLauncher(ControlMessage message) {
    Optional.ofNullable(launcher).ifPresent(link -> link.send(message));
  }

  private void handle(ControlLink link, ControlMessage message) {
    if (message instanceof ControlMessage.BeginAttempt attempt) {
      begin(link, attempt);
    } else if (link.equals(launcher) && message instanceof ControlMessage.EndAttempt) {
      abortCalls("its attempt has ended");
      link.send(new ControlMessage.AttemptEnded());
    } else if (link.equals(launcher) && message instanceof ControlMessage.Release) {
      launcher = null;
      link.close();
      if (lifetime == Lifetime.ONE_LAUNCHER || lifetime == Lifetime.UNTIL_RELEASED) {
        abortCalls("its attempt has ended");
        finish(Optional.empty());
      }
    }
  }

  private void begin(ControlLink link, ControlMessage.BeginAttempt attempt) {
    ControlLink earlier = launcher;
    launcher = link;
    if (earlier != null && !earlier.equals(link)) {
      earlier.close();
      abortCalls("another launcher has taken over");
    }
    if (signalled) {
      link.close();
      return;
    }
    attemptVariables = attempt.variables();
    try {
      calls.admit(AttemptEnvironment.of(environment, attempt));
      link.send(new ControlMessage.AttemptBegun());
    } catch (UncheckedIOException failed) {
      AgentProcess.log("Cannot prepare for the attempt: " + failed.getMessage() + ".");
      link.close();
    }
  }

  private void launcherLost(ControlLink link, String cause) {
    if (link.equals(launcher)) {
      launcher = null;
      abortCalls(cause);
      if (lifetime == Lifetime.ONE_LAUNCHER) {
        finish(Optional.of(cause));
      } else {
        lossListener.launcherLost(describeLoss(cause), attemptVariables);
      }
    }
  }

  private void abortCalls(String cause) {
    try {
      calls.abort(cause);
    } catch (InterruptedException interrupted) {
      Thread.currentThread().interrupt();
    }
  }

  /** Frees a call's slots before mpiexec hears of its end, so that the next call gets them. */
  private final class CallLink implements ControlLink {
    private final ControlLink link;
    private final Connection call;

    CallLink(ControlLink link, Connection call) {
      this.link = link;
      this.call = call;
    }

    @Override
    public void send(ControlMessage message) {
      if (message instanceof ControlMessage.Finished) {
        slots.release(call);
      }
      link.send(message);
    }

    @Override
    public void close() {
      link.close();
    }
  }

  /** A connection, whose first message tells whether it is a launcher's or a call. */
  private final class Connection implements ControlReceiver {
    private final String client;
    private @Nullable ControlLink link;
    private @Nullable Call call;
    private boolean first = true;
    private boolean ofLauncher;

    Connection(String client) {
      this.client = client;
    }

    @Override
    public void connected(ControlLink given) {
      link = given;
    }

    @Override
    public void received(ControlMessage message) {
      ControlLink from = requireNonNull(link);
      if (first) {
        first = false;
        route(from, message);
      }
      if (ofLauncher) {
        attempts.execute(() -> handle(from, message));
      } else if (call != null) {
        call.received(slots.place(this, message));
      }
    }

    private void route(ControlLink from, ControlMessage message) {
      if (message instanceof ControlMessage.BeginAttempt && lifetime != Lifetime.HOST) {
        ofLauncher = true;
        hadLauncher = true;
        return;
      }
      call = calls.open(client, new CallLink(from, this), message instanceof ControlMessage.Lease);
      if (call == null) {
        from.close();
      }
    }

    @Override
    public void lost(String cause) {
      if (ofLauncher) {
        attempts.execute(() -> launcherLost(requireNonNull(link), cause));
      } else if (call != null) {
        slots.release(this);
        call.lost(cause);
      } else if (calls.isEmpty()) {
        idle(Optional.of(cause));
      }
    }
  }
}

package dev.muster.launcher.attempt;

import static java.util.Objects.requireNonNull;

import dev.muster.diagnosis.DiagnosedException;
import dev.muster.diagnosis.Diagnosis;
import dev.muster.launcher.bootstrap.ListeningBootstrap;
import dev.muster.launcher.hosts.HostEntry;
import dev.muster.launcher.os.KernelRandom;
import dev.muster.launcher.os.Signal;
import dev.muster.launcher.protocol.ControlLink;
import dev.muster.launcher.protocol.ControlMessage;
import dev.muster.launcher.protocol.ControlReceiver;
import dev.muster.launcher.protocol.HostSilence;
import dev.muster.launcher.protocol.JobFailure;
import dev.muster.launcher.tls.JobSecret;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.TimeUnit;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * A launcher's links to the agents of its workers, which last from one attempt to the next. Each
 * has a lease, so both ends notice the other's loss even while no call runs.
 */
final class WorkerLinks {
  /** How long agents may take to confirm that an attempt has ended. */
  private static final Duration END_TIMEOUT = Duration.ofSeconds(30);

  /** How long agents may take to close their links, which shows that they have been released. */
  private static final Duration RELEASE_TIMEOUT = Duration.ofSeconds(5);

  /** An agent that has closed its link has killed its ranks within this time. */
  private static final Duration KILL_TIME = Duration.ofSeconds(3);

  private final ListeningBootstrap bootstrap;
  private final Duration lease;
  private final Runnable onChange;

  /** Each handshake takes CPU time, which counts against the others' deadlines. */
  private final ExecutorService connecting =
      Executors.newFixedThreadPool(
          8 * Runtime.getRuntime().availableProcessors(), Thread.ofPlatform().daemon().factory());

  /** The workers of the last attempt, by their agent's address and port. */
  private Map<String, Worker> workers = new HashMap<>();

  private ControlMessage.BeginAttempt attempt = new ControlMessage.BeginAttempt(Map.of(), "");
  private @Nullable JobFailure failure;
  private boolean failedInSilence;
  private long leasesExpireAt = System.nanoTime();

  /** Connects to no worker yet. {@code onChange} runs whenever an agent has said something. */
  WorkerLinks(JobSecret secret, Duration connectTimeout, Duration lease, Runnable onChange) {
    bootstrap = new ListeningBootstrap(secret, connectTimeout);
    this.lease = lease;
    this.onChange = onChange;
  }

  /**
   * Whether the ranks of all the agents that were lost in earlier attempts are known to be gone.
   */
  synchronized boolean haveLeasesExpired() {
    return System.nanoTime() - leasesExpireAt >= 0;
  }

  /** Tells these hosts of an attempt, and releases all others. */
  synchronized void begin(List<HostEntry> hosts, ControlMessage.BeginAttempt next) {
    attempt = next;
    failure = null;
    Map<String, Worker> earlier = workers;
    workers = new HashMap<>();
    for (HostEntry host : hosts) {
      if (!workers.containsKey(host.endpoint())) {
        Worker known = earlier.get(host.endpoint());
        if (known != null && known.link != null && !known.signalled) {
          workers.put(host.endpoint(), known);
          earlier.remove(host.endpoint());
          known.begin();
        } else {
          Worker worker = new Worker(host);
          workers.put(host.endpoint(), worker);
          connecting.execute(worker::connect);
        }
      }
    }
    earlier.values().forEach(Worker::release);
  }

  /** Whether every agent is ready for the attempt's calls. */
  synchronized boolean haveBegun() {
    return workers.values().stream()
        .allMatch(worker -> worker.link != null && worker.answersOwed == 0);
  }

  /** The first worker of the attempt that was not reached, or was lost. */
  synchronized Optional<JobFailure> failure() {
    return Optional.ofNullable(failure);
  }

  /** Whether that worker fell silent before it was lost, as it does when its node dies. */
  synchronized boolean failedInSilence() {
    return failure != null && failedInSilence;
  }

  /** Ends the attempt, and returns when every agent has confirmed that or has been lost. */
  synchronized void end() throws InterruptedException {
    for (Worker worker : workers.values()) {
      worker.wanted = false;
      if (worker.link != null && worker.mayHaveRanks) {
        worker.link.send(new ControlMessage.EndAttempt());
      }
    }
    awaitEach(worker -> !worker.mayHaveRanks, END_TIMEOUT);
    for (Worker worker : workers.values()) {
      if (worker.mayHaveRanks) {
        worker.lost("it did not confirm the attempt's end");
      }
    }
  }

  /** Lets all agents exit, and closes the links. */
  void release() throws InterruptedException {
    connecting.shutdownNow();
    synchronized (this) {
      workers.values().forEach(Worker::release);
      awaitEach(worker -> worker.link == null, RELEASE_TIMEOUT);
    }
    bootstrap.close();
  }

  private synchronized void awaitEach(Predicate<Worker> isDone, Duration timeout)
      throws InterruptedException {
    long deadline = System.nanoTime() + timeout.toNanos();
    for (Worker worker : workers.values()) {
      while (!isDone.test(worker) && deadline - System.nanoTime() > 0) {
        TimeUnit.NANOSECONDS.timedWait(this, deadline - System.nanoTime());
      }
    }
  }

  /** One worker. Its fields are guarded by the lock of the links. */
  private final class Worker implements ControlReceiver {
    private final HostEntry host;
    private @Nullable ControlLink link;

    /** Whether its attempt has not ended. */
    private boolean wanted = true;

    /** How many attempts it has been told of and has not confirmed. */
    private int answersOwed;

    private boolean mayHaveRanks;
    private boolean silent;
    private boolean signalled;
    private boolean released;

    Worker(HostEntry host) {
      this.host = host;
    }

    void connect() {
      try {
        bootstrap.connect(host, this);
      } catch (DiagnosedException unreachable) {
        synchronized (WorkerLinks.this) {
          fail(unreachable.diagnosis());
        }
      } catch (InterruptedException launcherIsEnding) {
        Thread.currentThread().interrupt();
      } catch (RuntimeException | LinkageError bug) {
        synchronized (WorkerLinks.this) {
          fail(new Diagnosis("InternalError", "Cannot reach " + host.name() + ": " + bug, ""));
        }
      }
    }

    void begin() {
      wanted = true;
      mayHaveRanks = true;
      answersOwed++;
      requireNonNull(link).send(attempt);
    }

    void release() {
      released = true;
      if (link != null) {
        link.send(new ControlMessage.Release());
      }
    }

    /** An agent that answers too late is told of the attempt too, so that it can be released. */
    @Override
    public void connected(ControlLink given) {
      synchronized (WorkerLinks.this) {
        if (released
            && !equals(workers.get(host.endpoint()))
            && workers.containsKey(host.endpoint())) {
          given.close(); // A later attempt has a connection of its own under way.
          return;
        }
        link = given;
        answersOwed++;
        given.send(attempt);
        given.send(new ControlMessage.Lease(KernelRandom.uniqueName(), (int) lease.toSeconds()));
        mayHaveRanks = wanted;
        if (released) {
          release();
        }
      }
    }

    @Override
    public void received(ControlMessage message) {
      synchronized (WorkerLinks.this) {
        switch (message) {
          case ControlMessage.AttemptBegun _ -> answersOwed--;
          case ControlMessage.AttemptEnded _ -> mayHaveRanks = false;
          case ControlMessage.AgentSignalled(int signal) -> {
            signalled = true;
            String evidence =
                "The agent on " + host.name() + " was stopped by " + Signal.describe(signal) + ".";
            fail(new Diagnosis(JobFailure.AGENT_LOST, evidence, ""));
          }
          default -> lost("it sent " + message.getClass().getSimpleName());
        }
        changed();
      }
    }

    @Override
    public void silent(HostSilence silence) {
      synchronized (WorkerLinks.this) {
        silent = true;
      }
    }

    @Override
    public void silenceEnded() {
      synchronized (WorkerLinks.this) {
        silent = false;
      }
    }

    @Override
    public void lost(String cause) {
      synchronized (WorkerLinks.this) {
        if (link == null) {
          return;
        }
        link.close();
        link = null;
        if (mayHaveRanks) {
          // An agent that has fallen silent may have heard this launcher until now.
          long expiry = System.nanoTime() + (cause.equals(CLOSED) ? KILL_TIME : lease).toNanos();
          leasesExpireAt = expiry - leasesExpireAt > 0 ? expiry : leasesExpireAt;
          mayHaveRanks = false;
          fail(
              new Diagnosis(
                  JobFailure.AGENT_LOST,
                  "Lost the agent on " + host.name() + ": " + cause + ".",
                  ""));
        }
        changed();
      }
    }

    private void fail(Diagnosis diagnosis) {
      if (failure == null && !released) {
        failure = JobFailure.ofHost(host.name(), diagnosis);
        failedInSilence = silent;
      }
      changed();
    }

    private void changed() {
      WorkerLinks.this.notifyAll();
      onChange.run();
    }
  }
}

package dev.muster.launcher.agent;

import static java.util.Objects.requireNonNull;

import dev.muster.diagnosis.Diagnosis;
import dev.muster.launcher.os.ChildExitWatcher;
import dev.muster.launcher.os.Poller;
import dev.muster.launcher.os.Processes;
import dev.muster.launcher.os.Processes.Exit;
import dev.muster.launcher.os.Signal;
import dev.muster.launcher.protocol.Failure;
import dev.muster.launcher.protocol.Link;
import dev.muster.launcher.protocol.Message;
import dev.muster.launcher.protocol.Receiver;
import dev.muster.settings.HostTimeout;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * An agent: one thread that serves one job. It reaps every child of its process, so a process has
 * only one. Any thread may call the public methods.
 */
public final class AgentLoop implements Receiver {
  /** So much may the processes that ranks leave behind still write, however slow the reader. */
  private static final int LAST_OUTPUT_BYTES = 16 << 20;

  private static final int KILL_MILLIS = 2_000;

  private enum Phase {
    RUNNING,
    /** Ranks may exit by themselves, until the deadline. */
    STOPPING,
    /** What is left is killed and reaped, until the deadline. */
    KILLING,
    /** The last output waits for mpiexec to have room. */
    FLUSHING,
    DONE
  }

  private final Distribution muster;
  private final Map<String, String> environment;
  private final Poller poller = new Poller();
  private Phase phase = Phase.RUNNING;
  private long deadline;
  private Duration lease = Duration.ZERO;
  private boolean suspended;

  /** The milliseconds that count towards deadlines, up to {@link #clockRead}. */
  private long counted;

  private long clockRead = System.nanoTime() / 1_000_000;
  private boolean resting;

  /** While less has been sent than this, a stop's grace does not run when the output is held up. */
  private long patientUpTo;

  private @Nullable Uplink uplink;
  private @Nullable HostJob job;
  private @Nullable String lostCause;

  /**
   * Makes an agent.
   *
   * @param environment what its ranks inherit
   */
  public AgentLoop(Distribution muster, Map<String, String> environment) {
    this.muster = muster;
    this.environment = environment;
  }

  @Override
  public void connected(Link link) {
    poller.execute(() -> uplink = new Uplink(link));
  }

  @Override
  public void received(Message message) {
    poller.execute(() -> handle(message));
  }

  @Override
  public void lost(String cause) {
    poller.execute(
        () -> {
          lostCause = cause;
          // The grace is part of the lease. Suspended ranks may be past it, and do not run again.
          long grace = suspended ? 0 : HostTimeout.heartbeat(lease).toMillis();
          suspended = false;
          hurry(grace);
          stop(Signal.TERM.number(), grace);
        });
  }

  /** The agent itself has been told to end. Its ranks get the signal, and the grace period. */
  public void terminate(Signal signal) {
    poller.execute(
        () -> {
          if (job != null && uplink != null) {
            uplink.send(new Message.Signalled(signal.number()));
          }
          stop(signal.number(), job == null ? 0 : job.gracePeriod().toMillis());
          suspend(false);
        });
  }

  /**
   * Serves the job to its end. It is mpiexec that then closes the link, once it has read it all.
   *
   * @return why mpiexec was lost, if it was
   */
  public Optional<String> run() {
    ChildExitWatcher children = new ChildExitWatcher(poller, this::reap);
    while (phase != Phase.DONE) {
      int wait = job == null || suspended ? -1 : job.prepare(poller);
      children.wake();
      boolean timed = !suspended && (phase == Phase.STOPPING || phase == Phase.KILLING);
      rest(suspended || waitsForTheReader());
      poller.poll(timed ? 10 : wait);
      if (job != null && !suspended) {
        advance(job);
      }
    }
    if (uplink != null && lostCause == null) {
      uplink.send(new Message.Finished());
    }
    return Optional.ofNullable(lostCause);
  }

  private void handle(Message message) {
    if (message instanceof Message.Lease given) {
      lease = Duration.ofSeconds(given.seconds());
    } else if (message instanceof Message.Suspend) {
      suspend(true);
      requireNonNull(uplink).send(new Message.Suspended());
    } else if (message instanceof Message.Resume) {
      suspend(false);
    } else if (message instanceof Message.Stop stop) {
      if (stop.signal() == Signal.KILL.number()) {
        hurry(0);
      }
      stop(stop.signal(), stop.graceMillis());
    } else if (job != null) {
      job.handle(message);
    } else if (message instanceof Message.Launch launch && uplink != null && phase != Phase.DONE) {
      job = new HostJob(muster, environment, launch, uplink);
      Optional<Failure> refusal = PodLease.refusal(launch.host(), environment, lease);
      if (refusal.isPresent()) {
        uplink.fail(refusal.get(), false);
        job.stop();
      }
    }
  }

  private void suspend(boolean wanted) {
    if (job != null && suspended != wanted) {
      job.family().signalAll(wanted ? Signal.STOP : Signal.CONT);
    }
    suspended = wanted;
  }

  /**
   * A filter that a rank has left behind must not be killed for the slowness of mpiexec's reader.
   */
  private boolean waitsForTheReader() {
    return phase == Phase.STOPPING
        && job != null
        && !job.window().isOpen()
        && job.window().sent() < patientUpTo;
  }

  private void reap() {
    for (Optional<Exit> exit = Processes.reap(); exit.isPresent(); exit = Processes.reap()) {
      if (job != null) {
        job.reaped(exit.get());
      }
    }
  }

  private void stop(int signal, long graceMillis) {
    if (job == null || uplink == null) {
      phase = Phase.DONE;
    } else if (phase == Phase.RUNNING) {
      // A rank that has died already did not die of this.
      reap();
      job.stop();
      job.family().signal(signal);
      phase = Phase.STOPPING;
      deadline = now() + graceMillis;
      patientUpTo = signal == 0 ? job.window().sent() + LAST_OUTPUT_BYTES : 0;
    }
  }

  private void hurry(long graceMillis) {
    patientUpTo = 0;
    if (phase == Phase.STOPPING) {
      deadline = Math.min(deadline, now() + graceMillis);
    }
  }

  private void advance(HostJob job) {
    if (phase == Phase.STOPPING && (job.isQuiet() || now() >= deadline)) {
      phase = Phase.KILLING;
      deadline = now() + KILL_MILLIS;
    }
    if (phase == Phase.KILLING) {
      reap();
      List<Integer> left = job.family().kill();
      if (left.isEmpty() || now() >= deadline) {
        List<Integer> stuck = left.stream().filter(Processes::isStuck).toList();
        if (!stuck.isEmpty() && uplink != null) {
          String evidence =
              "On " + job.host() + ", SIGKILL did not end the processes " + stuck + ".";
          uplink.warn(new Diagnosis("ProcessLeft", evidence, ""));
        }
        job.removeSharedMemory();
        phase = Phase.FLUSHING;
      }
    }
    if (phase == Phase.FLUSHING && (lostCause != null || job.finishOutput())) {
      phase = Phase.DONE;
    }
  }

  /** Halts the clock of the deadlines, or lets it run. */
  private void rest(boolean wanted) {
    now();
    resting = wanted;
  }

  private long now() {
    long real = System.nanoTime() / 1_000_000;
    counted += resting ? 0 : real - clockRead;
    clockRead = real;
    return counted;
  }
}

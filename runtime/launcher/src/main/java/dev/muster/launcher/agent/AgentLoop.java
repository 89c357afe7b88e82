package dev.muster.launcher.agent;

import static java.util.Objects.requireNonNull;

import dev.muster.diagnosis.Diagnosis;
import dev.muster.launcher.agent.network.NetworkResponder;
import dev.muster.launcher.agent.rank.MpiexecLink;
import dev.muster.launcher.distribution.Distribution;
import dev.muster.launcher.os.ChildExitWatcher;
import dev.muster.launcher.os.Descriptor;
import dev.muster.launcher.os.Poller;
import dev.muster.launcher.os.Processes;
import dev.muster.launcher.os.Processes.Exit;
import dev.muster.launcher.os.Signal;
import dev.muster.launcher.protocol.ControlLink;
import dev.muster.launcher.protocol.ControlMessage;
import dev.muster.launcher.protocol.ControlReceiver;
import dev.muster.launcher.protocol.JobFailure;
import dev.muster.settings.HostTimeout;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * An agent: one thread that serves one job. It reaps every child of its process, so a process has
 * only one at a time. Any thread may call {@link #terminate} and the methods of {@link
 * ControlReceiver}.
 */
final class AgentLoop implements ControlReceiver {
  /** The processes that ranks leave behind may write this much more, however slowly it is read. */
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

  private final Distribution distribution;
  private final Map<String, String> environment;
  private final Poller poller = new Poller();
  private final NetworkResponder network;
  private Phase phase = Phase.RUNNING;
  private long deadline;
  private Duration lease = Duration.ZERO;
  private boolean suspended;

  /** The milliseconds that count towards deadlines, up to {@link #clockRead}. */
  private long elapsedMillis;

  private long clockRead = System.nanoTime() / 1_000_000;
  private boolean clockPaused;

  /**
   * Until this many bytes have been sent, the grace period is paused whenever output is blocked.
   */
  private long outputAllowance;

  private @Nullable MpiexecLink mpiexecLink;
  private @Nullable HostJob job;
  private @Nullable String lostCause;

  /**
   * Makes an agent that has no job yet.
   *
   * @param environment what its ranks inherit
   */
  AgentLoop(Distribution distribution, Map<String, String> environment) {
    this.distribution = distribution;
    this.environment = environment;
    network = new NetworkResponder(environment, poller);
  }

  @Override
  public void connected(ControlLink link) {
    poller.execute(() -> mpiexecLink = new MpiexecLink(link));
  }

  @Override
  public void received(ControlMessage message) {
    poller.execute(() -> handle(message));
  }

  @Override
  public void lost(String cause) {
    poller.execute(
        () -> {
          lostCause = cause;
          // The grace period counts towards the lease. Suspended ranks may be past the lease
          // already, so they are killed without running again.
          long grace = suspended ? 0 : HostTimeout.heartbeat(lease).toMillis();
          suspended = false;
          shortenGrace(grace);
          stop(Signal.TERM.number(), grace);
        });
  }

  /**
   * Ends the job because the agent has got a signal. The ranks get the same signal, and the grace
   * period.
   */
  void terminate(Signal signal) {
    poller.execute(
        () -> {
          if (job != null && mpiexecLink != null) {
            mpiexecLink.send(new ControlMessage.AgentSignalled(signal.number()));
          }
          stop(signal.number(), job == null ? 0 : job.gracePeriod().toMillis());
          suspend(false);
        });
  }

  /**
   * Serves the job to its end. The link stays open, and mpiexec closes it once it has read
   * everything.
   *
   * @return why mpiexec was lost, if it was
   */
  Optional<String> run() {
    Descriptor.closingAfter(this::serve);
    if (mpiexecLink != null && lostCause == null) {
      mpiexecLink.send(new ControlMessage.Finished());
    }
    return Optional.ofNullable(lostCause);
  }

  private void serve() {
    try (poller;
        network;
        ChildExitWatcher children = new ChildExitWatcher(poller, this::reap)) {
      while (phase != Phase.DONE) {
        int wait = job == null || suspended ? -1 : job.prepare(poller);
        children.wake();
        boolean timed = !suspended && (phase == Phase.STOPPING || phase == Phase.KILLING);
        pauseClock(suspended || waitsForTheReader());
        poller.poll(timed ? 10 : wait);
        if (job != null && !suspended) {
          advance(job);
        }
      }
    }
  }

  private void handle(ControlMessage message) {
    if (mpiexecLink != null && network.handle(message, mpiexecLink)) {
      return;
    }
    if (message instanceof ControlMessage.Lease given) {
      lease = Duration.ofSeconds(given.seconds());
    } else if (message instanceof ControlMessage.Suspend) {
      suspend(true);
      requireNonNull(mpiexecLink).send(new ControlMessage.Suspended());
    } else if (message instanceof ControlMessage.Resume) {
      suspend(false);
    } else if (message instanceof ControlMessage.Stop stop) {
      if (stop.signal() == Signal.KILL.number()) {
        shortenGrace(0);
      }
      stop(stop.signal(), stop.graceMillis());
    } else if (job != null) {
      job.handle(message);
    } else if (message instanceof ControlMessage.Launch launch
        && mpiexecLink != null
        && phase != Phase.DONE) {
      job = new HostJob(distribution, environment, launch, mpiexecLink);
      Optional<JobFailure> refusal = PodLeaseCheck.refusal(launch.host(), environment, lease);
      if (refusal.isPresent()) {
        mpiexecLink.fail(refusal.get(), false);
        job.stop();
      }
    }
  }

  private void suspend(boolean wanted) {
    if (job != null && suspended != wanted) {
      job.processes().signalAll(wanted ? Signal.STOP : Signal.CONT);
    }
    suspended = wanted;
  }

  /**
   * Whether output is blocked by mpiexec's reader. A filter process that a rank has left behind
   * must not be killed because that reader is slow.
   */
  private boolean waitsForTheReader() {
    return phase == Phase.STOPPING
        && job != null
        && !job.window().isOpen()
        && job.window().sent() < outputAllowance;
  }

  private void reap() {
    for (Optional<Exit> exit = Processes.reap(); exit.isPresent(); exit = Processes.reap()) {
      if (job != null) {
        job.reaped(exit.get());
      }
    }
  }

  private void stop(int signal, long graceMillis) {
    if (job == null || mpiexecLink == null) {
      phase = Phase.DONE;
    } else if (phase == Phase.RUNNING) {
      // Reap first, so that the failure of a rank that has already died is still reported.
      reap();
      job.stop();
      job.processes().signal(signal);
      phase = Phase.STOPPING;
      deadline = now() + graceMillis;
      outputAllowance = signal == 0 ? job.window().sent() + LAST_OUTPUT_BYTES : 0;
    }
  }

  private void shortenGrace(long graceMillis) {
    outputAllowance = 0;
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
      List<Integer> left = job.processes().kill();
      if (left.isEmpty() || now() >= deadline) {
        List<Integer> stuck = left.stream().filter(Processes::isStuck).toList();
        if (!stuck.isEmpty() && mpiexecLink != null) {
          String evidence =
              "On " + job.host() + ", SIGKILL did not end the processes " + stuck + ".";
          mpiexecLink.warn(new Diagnosis("ProcessLeft", evidence, ""));
        }
        job.removeSharedMemory();
        phase = Phase.FLUSHING;
      }
    }
    if (phase == Phase.FLUSHING && (lostCause != null || job.finishOutput())) {
      phase = Phase.DONE;
    }
  }

  /** Pauses or resumes the clock that the deadlines use. */
  private void pauseClock(boolean wanted) {
    now();
    clockPaused = wanted;
  }

  private long now() {
    long real = System.nanoTime() / 1_000_000;
    elapsedMillis += clockPaused ? 0 : real - clockRead;
    clockRead = real;
    return elapsedMillis;
  }
}

package dev.muster.launcher.attempt;

import dev.muster.diagnosis.DiagnosedException;
import dev.muster.launcher.attempt.CommandEnd.Stop;
import dev.muster.launcher.distribution.Distribution;
import dev.muster.launcher.hosts.HostEntry;
import dev.muster.launcher.hosts.Hostfile;
import dev.muster.launcher.os.Executable;
import dev.muster.launcher.os.Processes;
import dev.muster.launcher.os.Signal;
import dev.muster.launcher.os.SignalHandlers;
import dev.muster.launcher.output.Messages;
import dev.muster.launcher.plan.Planner;
import dev.muster.launcher.pod.WorkerNames;
import dev.muster.launcher.protocol.ControlMessage;
import dev.muster.launcher.protocol.JobFailure;
import dev.muster.launcher.report.CallLog;
import dev.muster.launcher.report.JobOutcome;
import dev.muster.launcher.rsh.OtherLaunchers;
import dev.muster.launcher.tls.JobSecret;
import dev.muster.os.OsException;
import dev.muster.settings.Setting;
import dev.muster.settings.Settings;
import java.io.IOException;
import java.time.Duration;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.Semaphore;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.BooleanSupplier;
import org.jspecify.annotations.Nullable;

/**
 * Runs a launcher's attempts, one after another. From the first on, it has this process's signals,
 * and reaps its children.
 */
public final class AttemptRunner implements AutoCloseable {
  private static final int POLL_MILLIS = 50;

  /** The time that mpiexec needs after its ranks' grace period, to kill them and to exit. */
  private static final Duration AFTER_GRACE = Duration.ofSeconds(2);

  /**
   * How long calls get to notice a lost worker themselves. They then end their ranks in order, and
   * know more of the cause.
   */
  private static final Duration CALLS_NOTICE = Duration.ofSeconds(3);

  /** Nobody but this process can be stopped or lost, and the kernel then tells the agents. */
  private static final Duration LOCAL_LEASE = Duration.ofDays(3650);

  private final boolean inPod;
  private final Semaphore changed = new Semaphore(0);
  private final WorkerLinks workers;
  private final AtomicReference<@Nullable Signal> firstSignal = new AtomicReference<>();
  private final BlockingQueue<Signal> laterSignals = new LinkedBlockingQueue<>();

  private AttemptRunner(JobSecret secret, Duration connectTimeout, Duration lease, boolean inPod) {
    this.inPod = inPod;
    workers = new WorkerLinks(secret, connectTimeout, lease, changed::release);
  }

  /**
   * Returns the runner of the launcher pod that has this environment.
   *
   * @throws DiagnosedException if a setting or the secret is wrong
   */
  public static AttemptRunner inPod(Map<String, String> environment) {
    Settings settings = Settings.from(environment);
    JobSecret secret = JobSecret.read(Settings.value(environment, Setting.SECRET_FILE));
    return new AttemptRunner(
        secret, settings.connectTimeout(), settings.hostTimeout().limit(), true);
  }

  /** Returns a runner for agents on this machine, which wait for it while it is suspended. */
  public static AttemptRunner onThisMachine(JobSecret secret, Duration connectTimeout) {
    return new AttemptRunner(secret, connectTimeout, LOCAL_LEASE, false);
  }

  /** The signal that has asked this process to end, if one has since the first attempt began. */
  public Optional<Signal> signal() {
    return Optional.ofNullable(firstSignal.get());
  }

  /**
   * Runs an attempt. It starts once the ranks of earlier attempts are known to be gone, which may
   * take the lease of an agent that was lost. It returns once the command's processes are gone, and
   * each agent has confirmed the same of its ranks or has been lost.
   *
   * @param stop is asked often whether to end the attempt, with SIGTERM and the grace period
   */
  public AttemptResult run(Attempt attempt, BooleanSupplier stop)
      throws IOException, InterruptedException {
    handleSignals();
    try {
      Optional<AttemptResult> refusal = begin(attempt, stop);
      if (refusal.isPresent()) {
        return refusal.get();
      }
      try (CallMonitor calls = new CallMonitor(attempt.environment());
          OtherLaunchers others =
              new OtherLaunchers(hosts(attempt), attempt.environment(), Distribution.running())) {
        return supervise(attempt, start(attempt, others.environment(), calls), calls, stop);
      }
    } catch (DiagnosedException refused) {
      int code =
          switch (refused.diagnosis().reason()) {
            case "ProgramNotFound" -> 127;
            case "StartFailed" -> 126;
            default -> JobFailure.BAD_INPUT_CODE;
          };
      return AttemptResult.of(said(JobFailure.ofJob(refused.diagnosis(), code)));
    } finally {
      workers.end();
    }
  }

  /**
   * Waits until the ranks of all agents that were lost are known to be gone, or for a signal. Only
   * then may another launcher start the next attempt.
   *
   * @return false if a signal came first
   */
  public boolean awaitLostAgents() throws InterruptedException {
    while (!workers.haveLeasesExpired() && signal().isEmpty()) {
      awaitChange();
    }
    return workers.haveLeasesExpired();
  }

  private void handleSignals() {
    for (Signal signal : List.of(Signal.TERM, Signal.INT, Signal.HUP, Signal.USR1)) {
      SignalHandlers.handle(
          signal,
          () -> {
            if (signal == Signal.USR1 || !firstSignal.compareAndSet(null, signal)) {
              laterSignals.add(signal);
            }
            changed.release();
          });
    }
  }

  /** Gets every agent ready, or returns why the command must not start. */
  private Optional<AttemptResult> begin(Attempt attempt, BooleanSupplier stop)
      throws InterruptedException {
    List<HostEntry> hosts = hosts(attempt);
    boolean told = false;
    while (true) {
      if (signal().isPresent() || stop.getAsBoolean()) {
        JobFailure failure = said(CommandEnd.interruption(signal().orElse(Signal.TERM)));
        return Optional.of(
            new AttemptResult(
                failure.exitCode(), JobOutcome.of(failure), signal().isEmpty(), false));
      }
      if (!told && workers.haveLeasesExpired()) {
        workers.begin(
            hosts, new ControlMessage.BeginAttempt(attempt.variables(), attempt.hostfile()));
        WorkerNames.publish(attempt.hostfile());
        told = true;
      }
      if (told && (workers.haveBegun() || workers.failure().isPresent())) {
        laterSignals.clear();
        return workers.failure().map(AttemptRunner::said).map(AttemptResult::of);
      }
      awaitChange();
    }
  }

  private static List<HostEntry> hosts(Attempt attempt) {
    return Hostfile.parse("the job's hostfile", attempt.hostfile());
  }

  private LauncherCommand start(Attempt attempt, Map<String, String> given, CallMonitor calls) {
    Map<String, String> environment = new LinkedHashMap<>(given);
    environment.putAll(attempt.variables());
    environment.put(CallLog.VARIABLE, calls.path());
    environment.put(Planner.FIRST_DIRECTORY, Processes.directory());
    List<String> words = attempt.command();
    if (attempt.isMpiexec()) {
      return new InProcessMpiexec(words.subList(1, words.size()), environment, changed::release);
    }
    String name = words.getFirst();
    Optional<String> file = Executable.find(name, environment);
    if (file.isEmpty()) {
      throw new DiagnosedException(
          "ProgramNotFound", "The launcher has no program " + name + ".", "");
    }
    try {
      return new ScriptProcess(new Executable(file.get(), words, environment), calls::processes);
    } catch (OsException cause) {
      throw new DiagnosedException(
          "StartFailed", "The launcher cannot run " + name + ": " + cause.getMessage() + ".", "");
    }
  }

  private AttemptResult supervise(
      Attempt attempt, LauncherCommand command, CallMonitor calls, BooleanSupplier request)
      throws IOException, InterruptedException {
    Stop stop = awaitEndOrStop(command, calls, request);
    boolean prompt = attempt.isMpiexec() || calls.isRightAfterACall();
    if (stop != Stop.NONE && command.hasProcesses()) {
      command.stop(signal().orElse(Signal.TERM));
      awaitGracePeriod(attempt, command, calls);
    }
    command.kill();
    calls.update();
    workers.end();
    int code = command.exitCode().orElse(128 + Signal.KILL.number());
    CommandEnd end =
        new CommandEnd(
            code,
            stop,
            signal().orElse(Signal.TERM),
            prompt,
            workers.failure(),
            workers.failedInSilence());
    AttemptResult result = end.result(calls.history(), attempt.isMpiexec());
    // A call that has lost the worker has said so already.
    if (result.outcome().failure().equals(workers.failure())
        && calls.history().lostAgent().isEmpty()) {
      workers.failure().ifPresent(AttemptRunner::said);
    }
    return result;
  }

  private Stop awaitEndOrStop(LauncherCommand command, CallMonitor calls, BooleanSupplier request)
      throws IOException, InterruptedException {
    Stop stop = Stop.NONE;
    long lostAt = 0;
    while (true) {
      boolean ended = command.exitCode().isPresent();
      calls.update();
      if (stop == Stop.NONE && signal().isPresent()) {
        return Stop.SIGNAL;
      }
      if (stop == Stop.NONE && workers.failure().isPresent()) {
        stop = Stop.WORKER_LOST;
        lostAt = System.nanoTime();
      }
      if (ended) {
        return stop;
      }
      if (stop == Stop.NONE && request.getAsBoolean()) {
        return Stop.REQUEST;
      }
      if (stop == Stop.WORKER_LOST
          && (signal().isPresent()
              || System.nanoTime() - lostAt > CALLS_NOTICE.toNanos()
              || (calls.processes().isEmpty() && !calls.isRightAfterACall()))) {
        return stop;
      }
      forwardSignals(command);
      awaitChange();
    }
  }

  /**
   * Waits for all of the command's processes, as a shell may end at once while its mpiexec is still
   * stopping the ranks. A kubelet that has sent the signal keeps the time itself.
   */
  private void awaitGracePeriod(Attempt attempt, LauncherCommand command, CallMonitor calls)
      throws IOException, InterruptedException {
    long deadline = System.nanoTime() + attempt.grace().plus(AFTER_GRACE).toNanos();
    while ((command.exitCode().isEmpty() || command.hasProcesses())
        && ((inPod && signal().isPresent()) || System.nanoTime() - deadline < 0)) {
      forwardSignals(command);
      awaitChange();
      calls.update();
    }
  }

  private void forwardSignals(LauncherCommand command) {
    for (Signal signal = laterSignals.poll(); signal != null; signal = laterSignals.poll()) {
      command.forward(signal);
    }
  }

  /** Prints a failure that no call has printed. */
  private static JobFailure said(JobFailure failure) {
    Messages.print("mpiexec", failure.diagnosis().text());
    return failure;
  }

  private void awaitChange() throws InterruptedException {
    if (changed.tryAcquire(POLL_MILLIS, TimeUnit.MILLISECONDS)) {
      changed.drainPermits();
    }
  }

  /** Releases the agents, which then exit with 0. */
  @Override
  public void close() {
    try {
      workers.release();
    } catch (InterruptedException interrupted) {
      Thread.currentThread().interrupt();
    }
  }
}

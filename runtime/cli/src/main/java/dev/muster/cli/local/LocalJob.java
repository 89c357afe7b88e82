package dev.muster.cli.local;

import dev.muster.cli.manifest.ConfigData;
import dev.muster.diagnosis.DiagnosedException;
import dev.muster.launcher.attempt.Attempt;
import dev.muster.launcher.attempt.AttemptResult;
import dev.muster.launcher.attempt.AttemptRunner;
import dev.muster.launcher.distribution.Distribution;
import dev.muster.launcher.os.Processes;
import dev.muster.launcher.os.Signal;
import dev.muster.launcher.os.SignalHandlers;
import dev.muster.launcher.os.UnlinkedFile;
import dev.muster.launcher.protocol.JobFailure;
import dev.muster.launcher.report.TerminationLog;
import dev.muster.launcher.tls.JobSecret;
import dev.muster.os.OsException;
import dev.muster.plan.JobPlan;
import dev.muster.settings.OtherMpiVariables;
import dev.muster.settings.Setting;
import dev.muster.settings.Settings;
import java.io.IOException;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.BooleanSupplier;
import java.util.function.Consumer;
import java.util.stream.IntStream;

/**
 * Runs a job on this machine. This process stands in for the launcher pod, and runs the attempt as
 * that does. All its files are unlinked, so that even SIGKILL leaves none behind.
 */
public final class LocalJob {
  /**
   * Each worker and each Java rank is a JVM, so a job for a large cluster would swamp a machine.
   */
  private static final int MAX_WORKERS = 64;

  private static final int MAX_RANKS = 512;

  /** This keeps a job that always fails at once from taking all of the machine. */
  private static final Duration RESTART_PAUSE = Duration.ofSeconds(1);

  /**
   * How a job has ended.
   *
   * @param signalled whether a signal has asked this process to end
   */
  public record Outcome(int exitCode, boolean signalled) {}

  private final Distribution distribution = Distribution.running();
  private final JobPlan plan;
  private final Map<String, String> environment;
  private final List<LocalContainer> workers;
  private final LocalContainer launcher;

  /**
   * Checks that the job can run here, and starts nothing.
   *
   * @param environment stands in for that of the job's images
   */
  public LocalJob(JobPlan plan, ConfigData config, Map<String, String> environment) {
    if (plan.workers() > MAX_WORKERS || plan.ranks() > MAX_RANKS) {
      throw new DiagnosedException(
          "JobTooLarge",
          "one machine runs at most %d workers and %d ranks, and this job has %d and %d."
              .formatted(MAX_WORKERS, MAX_RANKS, plan.workers(), plan.ranks()),
          "Lower spec.workers or spec.slotsPerWorker.");
    }
    this.plan = plan;
    this.environment = environment;
    LocalContainer.Factory containers =
        new LocalContainer.Factory(plan, config, distribution.home(), environment);
    workers = IntStream.range(0, plan.workers()).mapToObj(containers::worker).toList();
    launcher = containers.launcher();
  }

  /**
   * Runs the job to its end.
   *
   * @param say prints a line for the user
   */
  public Outcome run(Consumer<String> say) throws IOException, InterruptedException {
    JobSecret secret = JobSecret.random();
    String origin = Processes.directory();
    BooleanSupplier pastDeadline = deadline(say);
    try (UnlinkedFile secretFile = new UnlinkedFile();
        UnlinkedFile hostfile = new UnlinkedFile();
        LocalAgents agents = new LocalAgents(distribution, secret)) {
      for (LocalContainer worker : workers) {
        worker.directory().ifPresent(LocalJob::enter);
        agents.start(worker.variables());
        Processes.changeDirectory(origin);
      }
      secretFile.write(secret.reveal());
      String hosts = hostfile(agents.awaitAddresses());
      hostfile.write(hosts);
      Map<String, String> own = new LinkedHashMap<>(launcher.variables());
      own.put(Setting.HOSTFILE.variable(), hostfile.path());
      own.put(Setting.SECRET_FILE.variable(), secretFile.path());
      Attempt attempt = attempt(own, hosts);
      Duration connectTimeout = Settings.from(attempt.environment()).connectTimeout();
      try (AttemptRunner runner = AttemptRunner.onThisMachine(secret, connectTimeout)) {
        AttemptResult result = runAttempts(runner, attempt, pastDeadline, say);
        result.record(new TerminationLog(attempt.environment()));
        exitOnSignals();
        return new Outcome(result.exitCode(), runner.signal().isPresent());
      }
    } finally {
      Processes.changeDirectory(origin);
    }
  }

  private AttemptResult runAttempts(
      AttemptRunner runner, Attempt first, BooleanSupplier pastDeadline, Consumer<String> say)
      throws IOException, InterruptedException {
    LocalRestarts restarts = new LocalRestarts(plan.policy());
    String exported = first.environment().getOrDefault(Attempt.NUMBER_VARIABLE, "");
    int number = exported.matches("[0-9]{1,9}") ? Integer.parseInt(exported) : 1;
    Attempt attempt = first;
    while (true) {
      AttemptResult result = runner.run(attempt, pastDeadline);
      JobFailure failure = result.outcome().failure().orElse(null);
      if (failure == null
          || runner.signal().isPresent()
          || pastDeadline.getAsBoolean()
          || !restarts.follow(failure.diagnosis().reason(), result.exitCode())) {
        return result;
      }
      Thread.sleep(RESTART_PAUSE);
      say.accept("attempt " + ++number + " starts.");
      attempt =
          new Attempt(
              first.command(),
              first.environment(),
              first.hostfile(),
              Map.of(Attempt.NUMBER_VARIABLE, Integer.toString(number)),
              first.grace());
    }
  }

  /** Takes the signals back from the runner, so that none is lost between two jobs. */
  private static void exitOnSignals() {
    for (Signal signal : List.of(Signal.TERM, Signal.INT, Signal.HUP)) {
      SignalHandlers.handle(signal, () -> System.exit(128 + signal.number()));
    }
  }

  private Attempt attempt(Map<String, String> own, String hostfile) {
    Map<String, String> all = new LinkedHashMap<>(environment);
    // mpiexec would send these to the ranks, over what the manifest gives them.
    all.keySet()
        .removeIf(
            name ->
                workers.stream().anyMatch(worker -> worker.variables().containsKey(name))
                    && (name.startsWith("MUSTER_") || OtherMpiVariables.isMapped(name)));
    all.putAll(own);
    List<String> command = new ArrayList<>();
    if (plan.launcherHasCommand()) {
      launcher.directory().ifPresent(LocalJob::enter);
      command.addAll(ContainerEnvironment.expand(launcher.words(), own));
    } else {
      command.add("mpiexec");
      command.addAll(plan.mpiexecArguments(distribution.home()));
    }
    return new Attempt(command, distribution.onPath(all), hostfile, Map.of(), launcher.grace());
  }

  private static void enter(String directory) {
    try {
      Processes.changeDirectory(directory);
    } catch (OsException cause) {
      throw new DiagnosedException(
          "BadDirectory",
          "cannot enter the workingDir " + directory + ": " + cause.getMessage() + ".",
          "Create it on this machine.");
    }
  }

  private String hostfile(List<LocalAgents.Address> addresses) {
    StringBuilder text = new StringBuilder();
    for (int i = 0; i < addresses.size(); i++) {
      LocalAgents.Address agent = addresses.get(i);
      text.append(
          "%s:%s port=%s name=%s\n"
              .formatted(
                  agent.host(),
                  plan.groupOf(i).slotsPerWorker(),
                  agent.port(),
                  plan.identity().workerName(i)));
    }
    return text.toString();
  }

  /** Returns whether the job is past its deadline, and says so when that is first true. */
  private BooleanSupplier deadline(Consumer<String> say) {
    Duration limit = plan.policy().activeDeadline().orElse(null);
    if (limit == null) {
      return () -> false;
    }
    Instant end = Instant.now().plus(limit);
    AtomicBoolean past = new AtomicBoolean();
    return () -> {
      if (Instant.now().isAfter(end) && !past.getAndSet(true)) {
        say.accept(
            "the job has run for its spec.runPolicy.activeDeadlineSeconds of "
                + limit.toSeconds()
                + ".");
      }
      return past.get();
    };
  }
}

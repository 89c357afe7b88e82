package dev.muster.cli.local;

import dev.muster.diagnosis.DiagnosedException;
import dev.muster.launcher.attempt.Attempt;
import dev.muster.launcher.attempt.AttemptResult;
import dev.muster.launcher.attempt.AttemptRunner;
import dev.muster.launcher.distribution.Distribution;
import dev.muster.launcher.os.Processes;
import dev.muster.launcher.os.UnlinkedFile;
import dev.muster.launcher.report.TerminationLog;
import dev.muster.launcher.tls.JobSecret;
import dev.muster.os.OsException;
import dev.muster.plan.JobPlan;
import dev.muster.plan.Role;
import dev.muster.pods.LauncherPod;
import dev.muster.settings.OtherMpiVariables;
import dev.muster.settings.Setting;
import dev.muster.settings.Settings;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;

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

  private final Distribution distribution = Distribution.running();
  private final JobPlan plan;
  private final Map<String, String> environment;
  private final LocalContainer worker;
  private final LocalContainer launcher;

  /**
   * Checks that the job can run here, and starts nothing.
   *
   * @param environment stands in for that of the job's images
   */
  public LocalJob(JobPlan plan, Map<String, String> environment) {
    if (plan.workers() > MAX_WORKERS || plan.ranks() > MAX_RANKS) {
      throw new DiagnosedException(
          "JobTooLarge",
          "one machine runs at most %d workers and %d ranks, and this job has %d and %d."
              .formatted(MAX_WORKERS, MAX_RANKS, plan.workers(), plan.ranks()),
          "Lower spec.workers or spec.slotsPerWorker.");
    }
    this.plan = plan;
    this.environment = environment;
    worker = LocalContainer.of(plan, Role.WORKER, distribution.home(), environment);
    launcher = LocalContainer.of(plan, Role.LAUNCHER, distribution.home(), environment);
  }

  /**
   * Runs the job to its end.
   *
   * @param say prints a line for the user
   * @return the job's exit code
   */
  public int run(Consumer<String> say) throws IOException, InterruptedException {
    JobSecret secret = JobSecret.random();
    try (UnlinkedFile secretFile = new UnlinkedFile();
        UnlinkedFile hostfile = new UnlinkedFile();
        UnlinkedFile variables = new UnlinkedFile();
        LocalAgents workers = startWorkers(secret, variables)) {
      secretFile.write(secret.reveal());
      plan.policy().activeDeadline().ifPresent(deadline -> stopAfter(deadline, say));
      String hosts = hostfile(workers.awaitAddresses());
      hostfile.write(hosts);
      Map<String, String> own = new LinkedHashMap<>(launcher.variables());
      own.put(Setting.HOSTFILE.variable(), hostfile.path());
      own.put(Setting.SECRET_FILE.variable(), secretFile.path());
      Attempt attempt = attempt(own, hosts);
      Duration connectTimeout = Settings.from(attempt.environment()).connectTimeout();
      try (AttemptRunner runner = AttemptRunner.onThisMachine(secret, connectTimeout)) {
        AttemptResult result = runner.run(attempt, () -> false);
        result.record(new TerminationLog(attempt.environment()));
        return result.exitCode();
      }
    }
  }

  private LocalAgents startWorkers(JobSecret secret, UnlinkedFile variables) throws IOException {
    for (Map.Entry<String, String> variable : worker.variables().entrySet()) {
      variables.write(variable.getKey() + "=" + variable.getValue() + "\0");
    }
    String origin = Processes.directory();
    worker.directory().ifPresent(LocalJob::enter);
    try {
      return new LocalAgents(distribution, secret, plan.workers(), variables.path());
    } finally {
      Processes.changeDirectory(origin);
    }
  }

  private Attempt attempt(Map<String, String> own, String hostfile) {
    Map<String, String> all = new LinkedHashMap<>(environment);
    // mpiexec would send these to the ranks, over what the manifest gives them.
    all.keySet()
        .removeIf(
            name ->
                worker.variables().containsKey(name)
                    && (name.startsWith("MUSTER_") || OtherMpiVariables.isMapped(name)));
    all.putAll(own);
    List<String> command = new ArrayList<>();
    if (LauncherPod.hasCommand(plan)) {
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

  /** Ends the job as a cluster does: with SIGTERM to the launcher. */
  private static void stopAfter(Duration deadline, Consumer<String> say) {
    Runnable stop =
        () -> {
          say.accept(
              "the job has run for its spec.runPolicy.activeDeadlineSeconds of "
                  + deadline.toSeconds()
                  + ".");
          try {
            new ProcessBuilder("/bin/sh", "-c", "kill $PPID").start();
          } catch (IOException e) {
            throw new UncheckedIOException(e);
          }
        };
    CompletableFuture.delayedExecutor(deadline.toSeconds(), TimeUnit.SECONDS).execute(stop);
  }
}

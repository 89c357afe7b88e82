package dev.muster.launcher.job;

import dev.muster.launcher.bootstrap.Bootstrap;
import dev.muster.launcher.bootstrap.ReusedAgents;
import dev.muster.launcher.distribution.JvmOptions;
import dev.muster.launcher.hosts.RankPlacement;
import dev.muster.launcher.hosts.RankPlacement.PlacedHost;
import dev.muster.launcher.plan.JobSpec;
import dev.muster.launcher.protocol.App;
import dev.muster.launcher.protocol.BindTo;
import dev.muster.launcher.protocol.JobFailure;
import dev.muster.launcher.report.TerminationLog;
import dev.muster.programs.FabricProbe;
import dev.muster.settings.FabricKind;
import dev.muster.settings.OtherMpiVariables;
import dev.muster.settings.Setting;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.stream.IntStream;

/**
 * Checks that verbs works between a job's hosts before its program starts. The program might
 * otherwise run for an hour before it first sends to a host that it cannot reach.
 */
public final class FabricCheck {
  private static final List<String> COMMAND = List.of("java", FabricProbe.class.getName());

  private static final String NOTE =
      "Your program has not started. This is from a check of verbs, with one rank on each host.";

  private FabricCheck() {}

  /**
   * Runs a job, on the agents of its check if it needs one.
   *
   * @param onRunner gets the runner of the check, and then that of the job, before each runs
   * @param onStart gets the runner of the job itself, before that runs
   */
  public static Optional<JobFailure> runChecked(
      JobSpec job,
      Bootstrap bootstrap,
      TerminationLog log,
      Consumer<JobRunner> onRunner,
      Consumer<JobRunner> onStart)
      throws InterruptedException {
    if (!isNeeded(job)) {
      return runner(job, log, onRunner.andThen(onStart)).run(bootstrap);
    }
    ReusedAgents agents = new ReusedAgents(bootstrap);
    Optional<JobFailure> failure =
        runner(probeJob(job), log, onRunner).check(agents.first(), FabricCheck::asFailureOfTheJob);
    return failure.isPresent()
        ? failure
        : runner(job, log, onRunner.andThen(onStart)).run(agents.second());
  }

  private static JobRunner runner(JobSpec job, TerminationLog log, Consumer<JobRunner> onStart) {
    JobRunner runner = new JobRunner(job, log);
    onStart.accept(runner);
    return runner;
  }

  /**
   * A program on another MPI may be sent to verbs by that MPI's own variables. It does not need
   * Muster's verbs, and is not checked.
   */
  static boolean isNeeded(JobSpec job) {
    return job.placement().hosts().size() > 1
        && job.settings().fabricsRequired()
        && job.settings().fabrics().contains(FabricKind.VERBS)
        && (OtherMpiVariables.of(job.environment(), Setting.FABRICS).isEmpty()
            || job.apps().stream().anyMatch(app -> app.command().getFirst().equals("java")));
  }

  /**
   * Returns a job with one rank on each host, which has the variables of that host's first rank.
   */
  private static JobSpec probeJob(JobSpec job) {
    List<PlacedHost> placedHosts = new ArrayList<>();
    List<App> apps = new ArrayList<>();
    for (PlacedHost placed : job.placement().hosts()) {
      int rank = placedHosts.size();
      App first = App.of(placed.ranks().getFirst(), job.apps());
      placedHosts.add(new PlacedHost(placed.entry(), List.of(rank)));
      apps.add(new App(rank, rank, COMMAND, probeEnvironment(first.environment()), ""));
    }
    return new JobSpec(
        job.name() + "c",
        new RankPlacement(
            placedHosts.size(),
            placedHosts,
            IntStream.range(0, placedHosts.size()).boxed().toList()),
        job.colocatedHosts(),
        apps,
        probeEnvironment(job.environment()),
        BindTo.NONE,
        false,
        job.settings(),
        "",
        job.timeout(),
        job.pool());
  }

  private static Map<String, String> probeEnvironment(Map<String, String> variables) {
    Map<String, String> kept = new LinkedHashMap<>(variables);
    // These are meant for the user's program. They would slow the probe, or make it print notices.
    JvmOptions.VARIABLES.forEach(kept::remove);
    kept.put(Setting.DEBUG.variable(), "0");
    return kept;
  }

  /**
   * Keeps the host of the check's failure but drops the rank, whose number means nothing in the
   * user's job.
   */
  private static JobFailure asFailureOfTheJob(JobFailure failure) {
    if (failure.rank() == JobFailure.NO_RANK) {
      return failure;
    }
    return new JobFailure(
            failure.diagnosis(),
            JobFailure.NO_RANK,
            failure.host(),
            failure.exitCode(),
            failure.stderr(),
            failure.notes())
        .withNotes(List.of(NOTE));
  }
}

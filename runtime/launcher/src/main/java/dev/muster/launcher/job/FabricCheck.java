package dev.muster.launcher.job;

import dev.muster.launcher.bootstrap.Bootstrap;
import dev.muster.launcher.bootstrap.ReusedAgents;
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
 * Proves verbs between a job's hosts before its program starts. The program might otherwise work
 * for an hour before it first sends to a host that it cannot reach.
 */
public final class FabricCheck {
  private static final List<String> COMMAND = List.of("java", FabricProbe.class.getName());

  /** These are meant for the user's program, and would slow the probe or make it talk. */
  private static final List<String> JVM_OPTION_VARIABLES =
      List.of("JAVA_TOOL_OPTIONS", "JDK_JAVA_OPTIONS", "_JAVA_OPTIONS");

  private static final String NOTE =
      "Your program has not started. This is from a check of verbs, with one rank on each host.";

  private FabricCheck() {}

  /**
   * Runs a job, on the agents of its check if it needs one.
   *
   * @param onStart gets the runner of the job itself, before that runs
   */
  public static Optional<JobFailure> runChecked(
      JobSpec job, Bootstrap bootstrap, TerminationLog log, Consumer<JobRunner> onStart)
      throws InterruptedException {
    if (!isNeeded(job)) {
      return runner(job, log, onStart).run(bootstrap);
    }
    ReusedAgents agents = new ReusedAgents(bootstrap);
    Optional<JobFailure> failure =
        new JobRunner(probeJob(job), log).check(agents.first(), FabricCheck::asFailureOfTheJob);
    return failure.isPresent() ? failure : runner(job, log, onStart).run(agents.second());
  }

  private static JobRunner runner(JobSpec job, TerminationLog log, Consumer<JobRunner> onStart) {
    JobRunner runner = new JobRunner(job, log);
    onStart.accept(runner);
    return runner;
  }

  /** Another MPI that its own variables send to verbs does not need our verbs to work. */
  static boolean isNeeded(JobSpec job) {
    return job.placement().hosts().size() > 1
        && job.settings().fabricsRequired()
        && job.settings().fabrics().contains(FabricKind.VERBS)
        && (OtherMpiVariables.of(job.environment(), Setting.FABRICS).isEmpty()
            || job.apps().stream().anyMatch(app -> app.command().getFirst().equals("java")));
  }

  /** One rank on each host, with the variables of that host's first rank. */
  private static JobSpec probeJob(JobSpec job) {
    List<PlacedHost> sites = new ArrayList<>();
    List<App> apps = new ArrayList<>();
    for (PlacedHost site : job.placement().hosts()) {
      int rank = sites.size();
      App first = App.of(site.ranks().getFirst(), job.apps());
      sites.add(new PlacedHost(site.entry(), List.of(rank)));
      apps.add(new App(rank, rank, COMMAND, probeEnvironment(first.environment()), ""));
    }
    return new JobSpec(
        job.name() + "c",
        new RankPlacement(sites.size(), sites, IntStream.range(0, sites.size()).boxed().toList()),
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
    JVM_OPTION_VARIABLES.forEach(kept::remove);
    kept.put(Setting.DEBUG.variable(), "0");
    return kept;
  }

  /** The host at fault is the job's too, but the rank's number means nothing there. */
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

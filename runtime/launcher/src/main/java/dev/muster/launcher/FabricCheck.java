package dev.muster.launcher;

import dev.muster.launcher.bootstrap.Bootstrap;
import dev.muster.launcher.bootstrap.KeptAgents;
import dev.muster.launcher.hosts.Placement;
import dev.muster.launcher.hosts.Placement.Site;
import dev.muster.launcher.job.JobRunner;
import dev.muster.launcher.job.JobSpec;
import dev.muster.launcher.protocol.App;
import dev.muster.launcher.protocol.BindTo;
import dev.muster.launcher.protocol.Failure;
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
final class FabricCheck {
  private static final List<String> COMMAND = List.of("java", FabricProbe.class.getName());

  /** These are meant for the user's program, and would slow the probe or make it talk. */
  private static final List<String> NOT_FOR_THE_PROBE =
      List.of("JAVA_TOOL_OPTIONS", "JDK_JAVA_OPTIONS", "_JAVA_OPTIONS");

  private static final String NOTE =
      "Your program has not started. This is from a check of verbs, with one rank on each host.";

  private FabricCheck() {}

  /**
   * Runs a job, on the agents of its check if it needs one.
   *
   * @param onStart gets the runner of the job itself, before that runs
   */
  static Optional<Failure> runChecked(
      JobSpec job, Bootstrap bootstrap, TerminationLog log, Consumer<JobRunner> onStart)
      throws InterruptedException {
    if (!isNeeded(job)) {
      return runner(job, log, onStart).run(bootstrap);
    }
    KeptAgents agents = new KeptAgents(bootstrap);
    Optional<Failure> failure =
        new JobRunner(probe(job), log).check(agents.first(), FabricCheck::ofTheCheck);
    return failure.isPresent() ? failure : runner(job, log, onStart).run(agents.second());
  }

  private static JobRunner runner(JobSpec job, TerminationLog log, Consumer<JobRunner> onStart) {
    JobRunner runner = new JobRunner(job, log);
    onStart.accept(runner);
    return runner;
  }

  /** Another MPI that its own variables send to verbs does not need our verbs to work. */
  static boolean isNeeded(JobSpec job) {
    return job.placement().sites().size() > 1
        && job.settings().fabricsRequired()
        && job.settings().fabrics().contains(FabricKind.VERBS)
        && (OtherMpiVariables.of(job.environment(), Setting.FABRICS).isEmpty()
            || job.apps().stream().anyMatch(app -> app.command().getFirst().equals("java")));
  }

  /** One rank on each host, with the variables of that host's first rank. */
  private static JobSpec probe(JobSpec job) {
    List<Site> sites = new ArrayList<>();
    List<App> apps = new ArrayList<>();
    for (Site site : job.placement().sites()) {
      int rank = sites.size();
      App first = App.of(site.ranks().getFirst(), job.apps());
      sites.add(new Site(site.host(), List.of(rank)));
      apps.add(new App(rank, rank, COMMAND, quiet(first.environment()), ""));
    }
    return new JobSpec(
        job.name() + "c",
        new Placement(sites.size(), sites, IntStream.range(0, sites.size()).boxed().toList()),
        job.neighbours(),
        apps,
        quiet(job.environment()),
        BindTo.NONE,
        false,
        job.settings(),
        "",
        job.timeout(),
        job.pool());
  }

  private static Map<String, String> quiet(Map<String, String> variables) {
    Map<String, String> kept = new LinkedHashMap<>(variables);
    NOT_FOR_THE_PROBE.forEach(kept::remove);
    kept.put(Setting.DEBUG.variable(), "0");
    return kept;
  }

  /** The host at fault is the job's too, but the rank's number means nothing there. */
  private static Failure ofTheCheck(Failure failure) {
    if (failure.rank() == Failure.NO_RANK) {
      return failure;
    }
    return new Failure(
            failure.diagnosis(),
            Failure.NO_RANK,
            failure.host(),
            failure.exitCode(),
            failure.stderr(),
            failure.notes())
        .withNotes(List.of(NOTE));
  }
}

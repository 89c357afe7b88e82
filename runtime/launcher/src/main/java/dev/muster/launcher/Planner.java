package dev.muster.launcher;

import dev.muster.launcher.agent.Distribution;
import dev.muster.launcher.bootstrap.Bootstrap;
import dev.muster.launcher.bootstrap.Bootstraps;
import dev.muster.launcher.hosts.Placement;
import dev.muster.launcher.hosts.Placement.Part;
import dev.muster.launcher.job.JobSpec;
import dev.muster.launcher.options.Defaults;
import dev.muster.launcher.options.Options;
import dev.muster.launcher.options.Options.Block;
import dev.muster.launcher.os.Descriptor;
import dev.muster.launcher.os.KernelRandom;
import dev.muster.launcher.os.Processes;
import dev.muster.launcher.protocol.App;
import dev.muster.settings.Settings;
import java.time.Duration;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** Turns options and an environment into a job, and the way to reach its hosts. */
final class Planner {
  /**
   * A job that is ready to run.
   *
   * @param notes what to tell the user first
   */
  record Plan(JobSpec job, Bootstrap bootstrap, List<String> notes) {}

  private final Options options;
  private final Map<String, String> environment;
  private final Map<String, String> withGiven;
  private final Settings settings;
  private final Defaults defaults;
  private final Bootstraps bootstraps;

  Planner(Options options, Map<String, String> environment, Distribution muster) {
    this.options = options;
    this.environment = environment;
    withGiven = new LinkedHashMap<>(environment);
    withGiven.putAll(JobVariables.given(options));
    settings = Settings.from(withGiven);
    defaults = Defaults.from(withGiven);
    bootstraps = new Bootstraps(options.launching(), environment, settings, muster);
  }

  Plan plan() {
    List<Part> parts = new JobHosts(options, defaults, environment, bootstraps).parts();
    Placement placement = Placement.of(parts, bootstraps::agentOf);
    JobVariables variables =
        new JobVariables(
            options, environment, bootstraps.keepsAgentsEnvironment(), bootstraps::isOfThisHost);
    int timeout = options.timeout().orElse(defaults.timeout());
    JobSpec job =
        new JobSpec(
            KernelRandom.uniqueName(),
            placement,
            bootstraps.neighbours(placement),
            apps(parts, placement, variables),
            variables.common(),
            options.bindTo().orElse(defaults.bindTo()),
            Descriptor.stdinIsTerminal(),
            settings,
            options.label(),
            timeout == 0 ? Optional.empty() : Optional.of(Duration.ofSeconds(timeout)),
            new HostPool(
                parts,
                placement,
                bootstraps::agentOf,
                bootstraps.keepsAgentsEnvironment() ? "" : Processes.directory()));
    List<String> notes = new ArrayList<>(bootstraps.warnings());
    notes.addAll(PlanNotes.of(options, withGiven, job));
    return new Plan(job, bootstraps.open(placement, variables.login()), notes);
  }

  private List<App> apps(List<Part> parts, Placement placement, JobVariables variables) {
    boolean fromHere = !bootstraps.keepsAgentsEnvironment() && !bootstraps.isInProcess(placement);
    ProgramChecks checks = new ProgramChecks(variables.common());
    List<App> apps = new ArrayList<>();
    int firstRank = 0;
    for (Block block : options.blocks()) {
      String directory = block.directory();
      if (fromHere && !directory.startsWith("/")) {
        directory = Processes.directory() + (directory.isEmpty() ? "" : "/" + directory);
      }
      int number = apps.size();
      apps.add(
          checks.check(
              new App(number, firstRank, block.command(), variables.of(block), directory)));
      firstRank += parts.get(number).ranks();
    }
    return apps;
  }
}

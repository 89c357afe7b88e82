package dev.muster.launcher.plan;

import dev.muster.launcher.bootstrap.Bootstrap;
import dev.muster.launcher.bootstrap.BootstrapSelector;
import dev.muster.launcher.distribution.Distribution;
import dev.muster.launcher.hosts.RankPlacement;
import dev.muster.launcher.hosts.RankPlacement.ProgramHosts;
import dev.muster.launcher.options.MpiexecOptions;
import dev.muster.launcher.options.MpiexecOptions.BootstrapOptions;
import dev.muster.launcher.options.MpiexecOptions.ProgramOptions;
import dev.muster.launcher.options.OptionDefaults;
import dev.muster.launcher.os.Descriptor;
import dev.muster.launcher.os.KernelRandom;
import dev.muster.launcher.os.Processes;
import dev.muster.launcher.protocol.App;
import dev.muster.launcher.rsh.OtherLaunchers;
import dev.muster.settings.Setting;
import dev.muster.settings.Settings;
import java.time.Duration;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** Turns options and an environment into a job, and the way to reach its hosts. */
public final class Planner {
  /** The variable that names the directory in which a launcher's command was started. */
  public static final String FIRST_DIRECTORY = "MUSTER_FIRST_DIRECTORY";

  /**
   * A job that is ready to run.
   *
   * @param notes what to tell the user first
   */
  public record Plan(JobSpec job, Bootstrap bootstrap, List<String> notes) {}

  private final MpiexecOptions options;
  private final Map<String, String> environment;
  private final Map<String, String> environmentWithOptions;
  private final Settings settings;
  private final OptionDefaults defaults;
  private final BootstrapSelector bootstrapSelector;

  public Planner(MpiexecOptions options, Map<String, String> given, Distribution distribution) {
    this.options = options;
    environment = OtherLaunchers.removeFrom(given);
    environmentWithOptions = new LinkedHashMap<>(environment);
    environmentWithOptions.putAll(RankEnvironment.setByOptions(options));
    settings = Settings.from(environmentWithOptions);
    defaults = OptionDefaults.from(environmentWithOptions);
    bootstrapSelector =
        new BootstrapSelector(bootstrapOptions(), environment, settings, distribution);
  }

  /** A launcher's pod has no agent, so a job that names only localhost runs inside mpiexec. */
  private BootstrapOptions bootstrapOptions() {
    BootstrapOptions given = options.bootstrapOptions();
    boolean staysInLauncher =
        !Settings.value(environment, Setting.HOSTFILE).isEmpty()
            && !Settings.value(environment, Setting.SECRET_FILE).isEmpty()
            && options.programs().stream()
                .map(program -> program.hosts().or(options.hosts()::list).orElse(""))
                .allMatch(hosts -> hosts.matches("localhost(:\\d+)?"));
    return staysInLauncher
        ? new BootstrapOptions(
            Optional.of("local"), Optional.empty(), List.of(), Optional.empty(), given.verbose())
        : given;
  }

  public Plan plan() {
    NestedJobCheck.check(options, environment);
    List<ProgramHosts> programHosts =
        new HostSelector(options, defaults, environment, bootstrapSelector).programHosts();
    RankPlacement placement = RankPlacement.of(programHosts, bootstrapSelector::agentOf);
    RankEnvironment variables =
        new RankEnvironment(
            options,
            environment,
            bootstrapSelector.keepsAgentsEnvironment()
                || environment.containsKey(RankEnvironment.ONLY_NAMED),
            bootstrapSelector::isHostSpecific);
    Map<String, String> common = new LinkedHashMap<>(variables.common());
    String here = Processes.directory();
    if (bootstrapSelector.keepsAgentsEnvironment()
        && !environment.getOrDefault(FIRST_DIRECTORY, here).equals(here)) {
      common.put(App.SCRIPT_DIRECTORY, here);
    }
    int timeout = options.timeout().orElse(defaults.timeout());
    JobSpec job =
        new JobSpec(
            KernelRandom.uniqueName(),
            placement,
            bootstrapSelector.colocatedHosts(placement),
            apps(programHosts, placement, variables),
            common,
            options.binding().orElse(defaults.bindTo()),
            Descriptor.stdinIsTerminal(),
            settings,
            options.label(),
            timeout == 0 ? Optional.empty() : Optional.of(Duration.ofSeconds(timeout)),
            new NamedHostPool(
                programHosts,
                placement,
                bootstrapSelector::agentOf,
                bootstrapSelector.keepsAgentsEnvironment() ? "" : here));
    List<String> notes = new ArrayList<>(bootstrapSelector.warnings());
    options.warnings().forEach(warning -> notes.add("warning: " + warning));
    notes.addAll(PlanNotes.of(options, environmentWithOptions, job));
    return new Plan(
        job, bootstrapSelector.open(placement, variables.localAgentEnvironment()), notes);
  }

  private List<App> apps(
      List<ProgramHosts> programHosts, RankPlacement placement, RankEnvironment variables) {
    boolean fromHere =
        !bootstrapSelector.keepsAgentsEnvironment() && !bootstrapSelector.isInProcess(placement);
    ProgramChecks checks = new ProgramChecks(variables.common());
    List<App> apps = new ArrayList<>();
    int firstRank = 0;
    for (ProgramOptions program : options.programs()) {
      String directory = program.directory();
      if (fromHere && !directory.startsWith("/")) {
        directory = Processes.directory() + (directory.isEmpty() ? "" : "/" + directory);
      }
      int number = apps.size();
      apps.add(
          checks.check(
              new App(number, firstRank, program.command(), variables.of(program), directory)));
      firstRank += programHosts.get(number).ranks();
    }
    return apps;
  }
}

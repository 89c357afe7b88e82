package dev.muster.launcher.plan;

import static java.util.Objects.requireNonNull;

import dev.muster.diagnosis.DiagnosedException;
import dev.muster.diagnosis.Diagnosis;
import dev.muster.launcher.bootstrap.BootstrapSelector;
import dev.muster.launcher.hosts.HostEntry;
import dev.muster.launcher.hosts.Hostfile;
import dev.muster.launcher.hosts.JobHosts;
import dev.muster.launcher.hosts.RankPlacement;
import dev.muster.launcher.hosts.RankPlacement.ProgramHosts;
import dev.muster.launcher.options.MpiexecOptions;
import dev.muster.launcher.options.MpiexecOptions.ProgramOptions;
import dev.muster.launcher.options.OptionDefaults;
import dev.muster.os.ThisHost;
import dev.muster.settings.OtherMpiVariables;
import dev.muster.settings.Setting;
import dev.muster.settings.Settings;
import java.io.File;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalInt;
import org.jspecify.annotations.Nullable;

/** Which hosts each of a job's programs runs on, and how many ranks it has. */
final class HostSelector {
  private final MpiexecOptions options;
  private final Map<String, String> environment;
  private final BootstrapSelector bootstrapSelector;
  private final OptionalInt defaultSlots;
  private @Nullable JobHosts jobHosts;

  HostSelector(
      MpiexecOptions options,
      OptionDefaults defaults,
      Map<String, String> environment,
      BootstrapSelector bootstrapSelector) {
    defaultSlots = defaults.ranksPerHost();
    this.options = options;
    this.environment = environment;
    this.bootstrapSelector = bootstrapSelector;
  }

  /** Returns the hosts of each program, in the order of the command line. */
  List<ProgramHosts> programHosts() {
    Map<Optional<String>, List<HostEntry>> lists = new HashMap<>();
    List<ProgramHosts> programHosts = new ArrayList<>();
    for (ProgramOptions program : options.programs()) {
      Optional<String> named = program.hosts().isPresent() ? program.hosts() : sharedList();
      List<HostEntry> hosts = lists.get(named);
      if (hosts == null) {
        hosts =
            applySlotOptions(
                named.isPresent()
                    ? withAddresses(Hostfile.parseList(named.get()))
                    : defaultHosts());
        lists.put(named, hosts);
      }
      OptionalInt ranks = program.ranks();
      programHosts.add(
          new ProgramHosts(
              hosts, ranks.isPresent() ? ranks.getAsInt() : RankPlacement.slots(hosts)));
    }
    return inMappedOrder(programHosts);
  }

  /** Programs that share a list of hosts are mapped onto it together. */
  private List<ProgramHosts> inMappedOrder(List<ProgramHosts> programs) {
    IdentityHashMap<List<HostEntry>, Long> ranks = new IdentityHashMap<>();
    programs.forEach(program -> ranks.merge(program.hosts(), (long) program.ranks(), Long::sum));
    IdentityHashMap<List<HostEntry>, List<HostEntry>> ordered = new IdentityHashMap<>();
    ranks.forEach(
        (hosts, total) ->
            ordered.put(hosts, SlotOrder.of(hosts, total, options.hosts().mapping())));
    return programs.stream()
        .map(
            program ->
                new ProgramHosts(requireNonNull(ordered.get(program.hosts())), program.ranks()))
        .toList();
  }

  /** In a job, the hosts that the user names are looked up in the job's own hostfile. */
  private List<HostEntry> withAddresses(List<HostEntry> named) {
    String file = Settings.value(environment, Setting.HOSTFILE);
    if (Settings.value(environment, Setting.SECRET_FILE).isEmpty()
        || file.isEmpty()
        || new File(file).length() == 0) {
      return named;
    }
    if (jobHosts == null) {
      jobHosts = new JobHosts(readHostfileSetting(file));
    }
    return named.stream().map(jobHosts::complete).toList();
  }

  private List<HostEntry> withoutThisHost(List<HostEntry> hosts) {
    String here = ThisHost.name();
    List<HostEntry> others =
        hosts.stream()
            .filter(host -> !host.name().equalsIgnoreCase(here))
            .filter(host -> !host.name().matches("(?i)localhost|127\\.0\\.0\\.1"))
            .toList();
    if (others.isEmpty()) {
      throw new DiagnosedException("BadHosts", "With -nolocal, no host is left.", "");
    }
    return others;
  }

  /** The first program's own hosts serve the others too, if the job names none. */
  private Optional<String> sharedList() {
    MpiexecOptions.HostOptions hosts = options.hosts();
    return hosts.list().isPresent() || hosts.file().isPresent()
        ? hosts.list()
        : options.programs().getFirst().hosts();
  }

  private List<HostEntry> defaultHosts() {
    if (options.hosts().file().isPresent()) {
      return withAddresses(Hostfile.read(options.hosts().file().get()));
    }
    if (!options.hosts().localOnly()) {
      String file = Settings.value(environment, Setting.HOSTFILE);
      Optional<List<HostEntry>> given =
          file.isEmpty() ? bootstrapSelector.allocation() : Optional.of(readHostfileSetting(file));
      if (given.isPresent()) {
        return given.get();
      }
    }
    return List.of(thisHost(defaultSlots.orElse(Runtime.getRuntime().availableProcessors())));
  }

  private List<HostEntry> readHostfileSetting(String file) {
    try {
      return Hostfile.read(file);
    } catch (DiagnosedException wrong) {
      Diagnosis given = wrong.diagnosis();
      String remedy = given.remedy() + " The file is that of " + Setting.HOSTFILE.variable() + ".";
      throw new DiagnosedException(
          OtherMpiVariables.explain(
              new Diagnosis(given.reason(), given.evidence(), remedy.strip()), environment));
    }
  }

  private List<HostEntry> applySlotOptions(List<HostEntry> named) {
    OptionalInt slots = options.hosts().ranksPerHost();
    if (slots.isEmpty() && defaultSlots.isPresent() && !specifiesSlots(named)) {
      slots = defaultSlots;
    }
    List<HostEntry> hosts = RankPlacement.withSlots(named, slots);
    if (options.hosts().localOnly()) {
      return hosts.stream().map(host -> thisHost(host.slots())).toList();
    }
    return options.hosts().mapping().noLocal() ? withoutThisHost(hosts) : hosts;
  }

  /** Whether any host has more than one slot, by a number or by being repeated. */
  private static boolean specifiesSlots(List<HostEntry> hosts) {
    return !RankPlacement.withSlots(hosts, OptionalInt.of(1)).equals(hosts);
  }

  private static HostEntry thisHost(int slots) {
    return new HostEntry("localhost", slots, OptionalInt.empty(), ThisHost.name());
  }
}

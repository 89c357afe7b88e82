package dev.muster.launcher.plan;

import dev.muster.diagnosis.DiagnosedException;
import dev.muster.diagnosis.Diagnosis;
import dev.muster.launcher.bootstrap.BootstrapSelector;
import dev.muster.launcher.hosts.HostEntry;
import dev.muster.launcher.hosts.Hostfile;
import dev.muster.launcher.hosts.RankPlacement;
import dev.muster.launcher.hosts.RankPlacement.ProgramHosts;
import dev.muster.launcher.options.MpiexecOptions;
import dev.muster.launcher.options.MpiexecOptions.ProgramOptions;
import dev.muster.launcher.options.OptionDefaults;
import dev.muster.launcher.protocol.Limits;
import dev.muster.os.ThisHost;
import dev.muster.settings.OtherMpiVariables;
import dev.muster.settings.Setting;
import dev.muster.settings.Settings;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalInt;

/** Which hosts each of a job's programs runs on, and how many ranks it has. */
final class HostSelector {
  private final MpiexecOptions options;
  private final Map<String, String> environment;
  private final BootstrapSelector bootstrapSelector;
  private final OptionalInt defaultSlots;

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
            applySlotOptions(named.isPresent() ? Hostfile.parseList(named.get()) : defaultHosts());
        lists.put(named, hosts);
      }
      OptionalInt ranks = program.ranks();
      programHosts.add(
          new ProgramHosts(
              hosts, ranks.isPresent() ? ranks.getAsInt() : RankPlacement.slots(hosts)));
    }
    return programHosts;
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
      return Hostfile.read(options.hosts().file().get());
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
    return options.hosts().cyclic() ? cyclic(hosts) : hosts;
  }

  /** Whether any host has more than one slot, by a number or by being repeated. */
  private static boolean specifiesSlots(List<HostEntry> hosts) {
    return !RankPlacement.withSlots(hosts, OptionalInt.of(1)).equals(hosts);
  }

  /** One entry for each slot, with every host's first slot before any host's second. */
  private static List<HostEntry> cyclic(List<HostEntry> hosts) {
    List<HostEntry> slots = new ArrayList<>();
    List<HostEntry> left = new ArrayList<>(hosts);
    for (int turn = 1; !left.isEmpty() && slots.size() <= Limits.RANKS; turn++) {
      List<HostEntry> more = new ArrayList<>();
      for (HostEntry host : left) {
        slots.add(host.withSlots(1));
        if (host.slots() > turn) {
          more.add(host);
        }
      }
      left = more;
    }
    return slots;
  }

  private static HostEntry thisHost(int slots) {
    return new HostEntry("localhost", slots, OptionalInt.empty(), ThisHost.name());
  }
}

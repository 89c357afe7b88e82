package dev.muster.launcher;

import dev.muster.diagnosis.DiagnosedException;
import dev.muster.diagnosis.Diagnosis;
import dev.muster.launcher.bootstrap.Bootstraps;
import dev.muster.launcher.hosts.Host;
import dev.muster.launcher.hosts.Hostfile;
import dev.muster.launcher.hosts.Placement;
import dev.muster.launcher.hosts.Placement.Part;
import dev.muster.launcher.options.Defaults;
import dev.muster.launcher.options.Options;
import dev.muster.launcher.options.Options.Block;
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
final class JobHosts {
  private final Options options;
  private final Map<String, String> environment;
  private final Bootstraps bootstraps;
  private final OptionalInt usualSlots;

  JobHosts(
      Options options, Defaults defaults, Map<String, String> environment, Bootstraps bootstraps) {
    usualSlots = defaults.ranksPerHost();
    this.options = options;
    this.environment = environment;
    this.bootstraps = bootstraps;
  }

  /** One for each of the options' blocks. */
  List<Part> parts() {
    Map<Optional<String>, List<Host>> lists = new HashMap<>();
    List<Part> parts = new ArrayList<>();
    for (Block block : options.blocks()) {
      Optional<String> named = block.hosts().isPresent() ? block.hosts() : sharedList();
      List<Host> hosts = lists.get(named);
      if (hosts == null) {
        hosts = arranged(named.isPresent() ? Hostfile.parseList(named.get()) : unnamed());
        lists.put(named, hosts);
      }
      OptionalInt ranks = block.ranks();
      parts.add(new Part(hosts, ranks.isPresent() ? ranks.getAsInt() : Placement.slots(hosts)));
    }
    return parts;
  }

  /** The first program's own hosts serve the others too, if the job names none. */
  private Optional<String> sharedList() {
    Options.Hosts hosts = options.hosts();
    return hosts.list().isPresent() || hosts.file().isPresent()
        ? hosts.list()
        : options.blocks().getFirst().hosts();
  }

  private List<Host> unnamed() {
    if (options.hosts().file().isPresent()) {
      return Hostfile.read(options.hosts().file().get());
    }
    if (!options.hosts().localOnly()) {
      String file = Settings.value(environment, Setting.HOSTFILE);
      Optional<List<Host>> given =
          file.isEmpty() ? bootstraps.allocation() : Optional.of(readDefault(file));
      if (given.isPresent()) {
        return given.get();
      }
    }
    return List.of(thisHost(usualSlots.orElse(Runtime.getRuntime().availableProcessors())));
  }

  private List<Host> readDefault(String file) {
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

  private List<Host> arranged(List<Host> named) {
    OptionalInt slots = options.hosts().ranksPerHost();
    if (slots.isEmpty() && usualSlots.isPresent() && !givesNumbers(named)) {
      slots = usualSlots;
    }
    List<Host> hosts = Placement.withSlots(named, slots);
    if (options.hosts().localOnly()) {
      return hosts.stream().map(host -> thisHost(host.slots())).toList();
    }
    return options.hosts().cyclic() ? cyclic(hosts) : hosts;
  }

  /** Whether any host has more than one slot, by a number or by being repeated. */
  private static boolean givesNumbers(List<Host> hosts) {
    return !Placement.withSlots(hosts, OptionalInt.of(1)).equals(hosts);
  }

  /** One entry for each slot, with every host's first slot before any host's second. */
  private static List<Host> cyclic(List<Host> hosts) {
    List<Host> slots = new ArrayList<>();
    List<Host> left = new ArrayList<>(hosts);
    for (int turn = 1; !left.isEmpty() && slots.size() <= Limits.RANKS; turn++) {
      List<Host> more = new ArrayList<>();
      for (Host host : left) {
        slots.add(host.withSlots(1));
        if (host.slots() > turn) {
          more.add(host);
        }
      }
      left = more;
    }
    return slots;
  }

  private static Host thisHost(int slots) {
    return new Host("localhost", slots, OptionalInt.empty(), ThisHost.name());
  }
}

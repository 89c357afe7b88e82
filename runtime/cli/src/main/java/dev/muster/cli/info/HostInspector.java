package dev.muster.cli.info;

import dev.muster.cli.info.HostFacts.Cpus;
import dev.muster.cli.info.HostFacts.Iface;
import dev.muster.cli.info.HostFacts.Limits;
import dev.muster.cli.info.HostFacts.RdmaPort;
import dev.muster.cli.info.HostFacts.SettingValue;
import dev.muster.diagnosis.DiagnosedException;
import dev.muster.diagnosis.Diagnosis;
import dev.muster.fabric.verbs.VerbsHost;
import dev.muster.fabric.verbs.discovery.Gid;
import dev.muster.fabric.verbs.discovery.VerbsPort;
import dev.muster.launcher.options.OptionDefaults;
import dev.muster.launcher.os.Processes;
import dev.muster.launcher.resources.Cgroups;
import dev.muster.launcher.resources.MachineResources;
import dev.muster.os.ThisHost;
import dev.muster.settings.OtherMpiVariables;
import dev.muster.settings.Release;
import dev.muster.settings.Setting;
import dev.muster.settings.Settings;
import java.io.File;
import java.io.IOException;
import java.net.InterfaceAddress;
import java.net.NetworkInterface;
import java.net.SocketException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Gathers this host's {@link HostFacts}. */
public final class HostInspector {
  private HostInspector() {}

  /** Looks at the host as a rank with this environment would. */
  public static HostFacts of(Map<String, String> environment) throws IOException {
    Settings settings;
    Diagnosis badSetting = null;
    try {
      settings = Settings.from(environment);
      OptionDefaults.from(environment);
    } catch (DiagnosedException refused) {
      settings = Settings.from(Map.of());
      badSetting = refused.diagnosis();
    }
    File root = new File("/");
    BitSet allowed = Processes.affinity();
    MachineResources machine = MachineResources.read(root, new Cgroups(root), allowed, false);
    return new HostFacts(
        ThisHost.name(),
        Release.version(),
        Runtime.version().toString(),
        String.join(
            " ",
            System.getProperty("os.name"),
            System.getProperty("os.version"),
            System.getProperty("os.arch")),
        new Cpus(
            ThisHost.allowedCpus(),
            allowed.cardinality(),
            machine.cores().size(),
            machine.onlineCpus(),
            Double.isInfinite(machine.cpuQuota()) ? null : machine.cpuQuota()),
        limits(machine.memory()),
        interfaces(),
        VerbsHost.ports().stream().map(HostInspector::port).toList(),
        FabricProbes.run(settings, badSetting == null ? environment : Map.of()),
        Arrays.stream(Setting.values()).map(setting -> value(setting, environment)).toList(),
        OtherMpiVariables.ignored(environment),
        badSetting);
  }

  private static Limits limits(long memory) throws IOException {
    List<String> lines = Files.readAllLines(Path.of("/proc/self/limits"));
    return new Limits(
        memory,
        softLimit(lines, "Max locked memory"),
        softLimit(lines, "Max stack size"),
        softLimit(lines, "Max open files"),
        softLimit(lines, "Max processes"));
  }

  private static @Nullable Long softLimit(List<String> lines, String name) {
    return lines.stream()
        .filter(line -> line.startsWith(name))
        .map(line -> line.substring(name.length()).strip().split(" ", -1)[0])
        .filter(limit -> limit.matches("\\d{1,18}"))
        .map(Long::valueOf)
        .findFirst()
        .orElse(null);
  }

  private static List<Iface> interfaces() throws SocketException {
    List<Iface> interfaces = new ArrayList<>();
    for (NetworkInterface iface : NetworkInterface.networkInterfaces().toList()) {
      int speed = ThisHost.linkSpeed(iface.getName());
      interfaces.add(
          new Iface(
              iface.getName(),
              iface.isUp(),
              iface.getMTU(),
              speed > 0 ? speed : null,
              iface.getInterfaceAddresses().stream()
                  .sorted(Comparator.comparingInt(a -> a.getAddress().getAddress().length))
                  .map(HostInspector::address)
                  .toList()));
    }
    interfaces.sort(Comparator.comparing(Iface::name));
    return interfaces;
  }

  private static String address(InterfaceAddress address) {
    String literal = address.getAddress().getHostAddress().replaceFirst("%.*", "");
    return literal + "/" + address.getNetworkPrefixLength();
  }

  private static RdmaPort port(VerbsPort port) {
    return new RdmaPort(
        port.name(),
        port.kind().name().toLowerCase(Locale.ROOT),
        port.state(),
        port.gigabits(),
        port.gids().stream().map(Gid::toString).toList());
  }

  private static SettingValue value(Setting setting, Map<String, String> environment) {
    boolean given = !environment.getOrDefault(setting.variable(), "").isBlank();
    return new SettingValue(
        setting.variable(),
        Settings.value(environment, setting),
        OtherMpiVariables.of(environment, setting)
            .map(OtherMpiVariables.Translation::origin)
            .orElse(given ? "environment" : "default"));
  }
}

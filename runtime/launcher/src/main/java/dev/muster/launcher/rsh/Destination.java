package dev.muster.launcher.rsh;

import dev.muster.diagnosis.DiagnosedException;
import dev.muster.launcher.hosts.HostEntry;
import dev.muster.launcher.hosts.Hostfile;
import dev.muster.launcher.hosts.JobHosts;
import dev.muster.launcher.hosts.TextFile;
import java.util.List;
import java.util.Optional;
import java.util.stream.Collectors;

/** Finds the host that a call of {@code muster rsh} means. */
final class Destination {
  private static final int NAMES_SHOWN = 4;

  private Destination() {}

  /**
   * Reads a host as ssh takes it, or as a hostfile has it. So a script may pass a line of the
   * hostfile, or its first word.
   */
  static HostEntry parse(String host) {
    String text = host.replaceFirst("^[^@\\s]*@", "");
    boolean bareIpv6 = text.matches("\\p{XDigit}*(:[\\p{XDigit}.]*){2,}");
    return Hostfile.parse("The host", bareIpv6 ? "[" + text + "]" : text).getFirst();
  }

  /** Returns the entry of a hostfile for a host, if there is one. */
  static Optional<HostEntry> find(HostEntry named, List<HostEntry> hosts) {
    List<HostEntry> found =
        new JobHosts(hosts)
            .find(named.name()).stream()
                .filter(host -> named.port().isEmpty() || named.port().equals(host.port()))
                .toList();
    if (found.size() > 1) {
      throw new DiagnosedException(
          "BadHosts",
          "Several hosts share the address " + named.address() + ": " + names(found) + ".",
          "Give the host's name. In an MPIJob, MUSTER_WORKERS lists the names.");
    }
    return found.stream().findFirst();
  }

  static DiagnosedException unknown(String host, List<HostEntry> hosts) {
    return new DiagnosedException(
        "UnknownHost",
        TextFile.quote(host) + " is not one of the job's hosts: " + names(hosts) + ".",
        "Give a name or an address from the hostfile.");
  }

  private static String names(List<HostEntry> hosts) {
    return hosts.stream().limit(NAMES_SHOWN).map(HostEntry::name).collect(Collectors.joining(", "))
        + (hosts.size() > NAMES_SHOWN ? " and " + (hosts.size() - NAMES_SHOWN) + " more" : "");
  }
}

package dev.muster.launcher.hosts;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Finds the hosts of a job's hostfile by what a user calls them. That needs no DNS, and gives the
 * port of a host's agent.
 */
public final class JobHosts {
  private static final Pattern POD_IN_SERVICE =
      Pattern.compile("(([^.]+)-(?:worker-\\d+|launcher))\\.\\2(?:\\..*)?");

  private final Map<String, List<HostEntry>> byName = new HashMap<>();
  private final Map<String, List<HostEntry>> byAddress = new HashMap<>();

  public JobHosts(List<HostEntry> entries) {
    for (HostEntry entry : entries) {
      add(byName, entry.name(), entry);
      add(byAddress, entry.address(), entry);
    }
  }

  private static void add(Map<String, List<HostEntry>> index, String key, HostEntry entry) {
    List<HostEntry> agents =
        index.computeIfAbsent(key.toLowerCase(Locale.ROOT), _ -> new ArrayList<>());
    if (agents.stream().noneMatch(other -> other.endpoint().equals(entry.endpoint()))) {
      agents.add(entry);
    }
  }

  /**
   * Returns an entry for each agent that has this name or address. A name may be followed by a
   * cluster's domain, as in the hostfile of a Kubeflow job: POD.JOB.NAMESPACE.svc.
   */
  public List<HostEntry> find(String host) {
    String key = host.toLowerCase(Locale.ROOT);
    List<HostEntry> found = byName.getOrDefault(key, byAddress.getOrDefault(key, List.of()));
    Matcher pod = POD_IN_SERVICE.matcher(key);
    return found.isEmpty() && pod.matches() ? byName.getOrDefault(pod.group(1), List.of()) : found;
  }

  /** Returns the job's entry for a host that the user has named, or else the user's own entry. */
  public HostEntry complete(HostEntry named) {
    List<HostEntry> found = find(named.address());
    if (named.port().isPresent() || found.size() != 1) {
      return named;
    }
    HostEntry known = found.getFirst();
    return new HostEntry(
        known.address(),
        named.slots(),
        known.port(),
        named.name().equals(named.address()) ? known.name() : named.name(),
        named.iface().isEmpty() ? known.iface() : named.iface());
  }
}

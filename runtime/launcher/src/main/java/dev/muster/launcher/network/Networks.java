package dev.muster.launcher.network;

import static java.util.Comparator.comparingInt;
import static java.util.Objects.requireNonNull;

import dev.muster.launcher.protocol.HostAddress;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** What the addresses of a job's hosts say about the networks between them. */
final class Networks {
  private static final int MAX_CANDIDATES = 12;

  /**
   * A host that has ranks.
   *
   * @param entry the name or the address by which mpiexec knows it
   * @param named the interface that the user has chosen for it, or empty
   */
  record Host(String entry, String named, List<HostAddress> addresses) {}

  private final List<Host> hosts;
  private final int machines;

  /** How many machines have each address. One that several have, as on docker0, leads nowhere. */
  private final Map<String, Integer> owners = new HashMap<>();

  /** How many machines have an address in each subnet. */
  private final Map<String, Integer> members = new HashMap<>();

  /** Takes the hosts with the master first. Those with the same addresses are one machine. */
  Networks(List<Host> hosts) {
    this.hosts = hosts;
    Set<Set<String>> seen = new HashSet<>();
    for (Host host : hosts) {
      Set<String> addresses = new HashSet<>();
      Set<String> subnets = new HashSet<>();
      for (HostAddress own : host.addresses) {
        addresses.add(own.address());
        subnets.add(own.subnet());
      }
      if (seen.add(addresses)) {
        addresses.forEach(address -> owners.merge(address, 1, Integer::sum));
        subnets.forEach(subnet -> members.merge(subnet, 1, Integer::sum));
      }
    }
    machines = seen.size();
  }

  boolean isOneMachine() {
    return machines == 1;
  }

  /** Whether a host has several interfaces that might lead to the others. */
  boolean leaveAChoice() {
    for (Host host : hosts) {
      List<HostAddress> usable = usable(host);
      for (HostAddress own : usable) {
        if (!own.iface().equals(usable.getFirst().iface())) {
          return !candidates().isEmpty();
        }
      }
    }
    return false;
  }

  /** The addresses of the master that the others might reach, the best first. */
  List<String> candidates() {
    List<String> addresses = new ArrayList<>();
    for (HostAddress own : usable(hosts.getFirst())) {
      addresses.add(own.address());
    }
    return addresses.subList(0, Math.min(addresses.size(), MAX_CANDIDATES));
  }

  /** The master's address, if no probe says more. */
  String likeliestAddress() {
    List<String> candidates = candidates();
    return candidates.isEmpty() ? hosts.getFirst().entry : candidates.getFirst();
  }

  /**
   * Returns the interface over which a host reaches an address of the master, or else empty.
   *
   * @param source the host's end of its connection to that address, or empty if it has made none
   */
  String interfaceOf(int groupRank, String masterAddress, String source) {
    String subnet = "";
    for (HostAddress candidate : hosts.getFirst().addresses) {
      subnet = candidate.address().equals(masterAddress) ? candidate.subnet() : subnet;
    }
    List<HostAddress> usable = usable(hosts.get(groupRank));
    for (HostAddress own : usable) {
      if (own.address().equals(source)) {
        return own.iface();
      }
    }
    for (HostAddress own : usable) {
      if (own.subnet().equals(subnet)) {
        return own.iface();
      }
    }
    return usable.isEmpty() ? "" : usable.getFirst().iface();
  }

  private List<HostAddress> usable(Host host) {
    List<HostAddress> unique = new ArrayList<>();
    List<HostAddress> named = new ArrayList<>();
    for (HostAddress own : host.addresses) {
      if (own.iface().equals(host.named)) {
        named.add(own);
      }
      if (requireNonNull(owners.get(own.address())) == 1) {
        unique.add(own);
      }
    }
    List<HostAddress> usable = named.isEmpty() ? unique : named;
    if (usable.size() > 1) {
      usable.sort(bestFirst(host));
    }
    return usable;
  }

  /**
   * The fastest subnet that joins all machines is best. Among other addresses, speed says little,
   * because the bridge of a container network claims to be fast and leads through an overlay.
   */
  private Comparator<HostAddress> bestFirst(Host host) {
    return comparingInt((HostAddress own) -> joinsAll(own) ? -1 - own.speed() : 1)
        .thenComparing(own -> !own.address().equals(host.entry))
        .thenComparingInt(own -> -own.speed())
        .thenComparing(HostAddress::isIpv6)
        .thenComparing(HostAddress::iface);
  }

  private boolean joinsAll(HostAddress own) {
    return requireNonNull(members.get(own.subnet())) == machines;
  }
}

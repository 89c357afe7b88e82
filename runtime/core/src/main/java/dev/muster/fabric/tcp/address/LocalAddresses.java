package dev.muster.fabric.tcp.address;

import dev.muster.diagnosis.DiagnosedException;
import dev.muster.os.ThisHost;
import dev.muster.settings.Setting;
import java.net.Inet6Address;
import java.net.InetAddress;
import java.net.NetworkInterface;
import java.net.SocketException;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;

/** Chooses the addresses of this host that a rank publishes in its business card. */
public final class LocalAddresses {
  /** More would not fit in a PMI value. */
  private static final int MAX_ADDRESSES = 12;

  private record Candidate(String iface, InetAddress address, int speed) {}

  private LocalAddresses() {}

  /**
   * Returns the first address of the named interface. With none named, it returns all addresses but
   * the loopback's, the fastest first.
   */
  public static List<InetAddress> select(Optional<String> named) throws SocketException {
    List<Candidate> candidates = candidates();
    if (named.isEmpty()) {
      return candidates.stream()
          .map(Candidate::address)
          .filter(address -> !address.isLoopbackAddress())
          .limit(MAX_ADDRESSES)
          .toList();
    }
    for (Candidate candidate : candidates) {
      if (candidate.iface().equals(named.get())) {
        return List.of(candidate.address());
      }
    }
    throw new DiagnosedException(
        "NoSuchInterface",
        "This host has no interface \"" + named.get() + "\" that is up and has an address.",
        "Set "
            + Setting.IFACE.variable()
            + " to one of "
            + candidates.stream().map(Candidate::iface).distinct().toList()
            + ", or leave it unset.");
  }

  private static List<Candidate> candidates() throws SocketException {
    List<Candidate> candidates = new ArrayList<>();
    for (NetworkInterface iface : NetworkInterface.networkInterfaces().toList()) {
      if (iface.isUp()) {
        int speed = ThisHost.linkSpeed(iface.getName());
        iface
            .inetAddresses()
            .filter(address -> !(address instanceof Inet6Address && address.isLinkLocalAddress()))
            .forEach(address -> candidates.add(new Candidate(iface.getName(), address, speed)));
      }
    }
    candidates.sort(
        Comparator.comparingInt((Candidate candidate) -> -candidate.speed())
            .thenComparing(candidate -> candidate.address() instanceof Inet6Address)
            .thenComparing(Candidate::iface));
    return candidates;
  }
}

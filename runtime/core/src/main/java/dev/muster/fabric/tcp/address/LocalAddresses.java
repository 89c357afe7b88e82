package dev.muster.fabric.tcp.address;

import dev.muster.diagnosis.DiagnosedException;
import dev.muster.os.ThisHost;
import dev.muster.settings.Setting;
import java.net.Inet6Address;
import java.net.InetAddress;
import java.net.NetworkInterface;
import java.net.SocketException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Optional;

/** Chooses the addresses of this host that a rank publishes in its business card. */
public final class LocalAddresses {
  /** More would not fit in a PMI value. */
  private static final int MAX_ADDRESSES = 12;

  /** Sorts the fastest first, and then IPv4 before IPv6. */
  private record Candidate(String iface, InetAddress address, int speed)
      implements Comparable<Candidate> {
    @Override
    public int compareTo(Candidate other) {
      if (speed != other.speed) {
        return Integer.compare(other.speed, speed);
      }
      int family =
          Boolean.compare(address instanceof Inet6Address, other.address instanceof Inet6Address);
      return family != 0 ? family : iface.compareTo(other.iface);
    }
  }

  private LocalAddresses() {}

  /**
   * Returns the first address of the named interface. With none named, it returns all addresses but
   * the loopback's, the fastest first.
   */
  public static List<InetAddress> select(Optional<String> named) throws SocketException {
    List<Candidate> candidates = candidates();
    if (named.isEmpty()) {
      List<InetAddress> addresses = new ArrayList<>();
      for (Candidate candidate : candidates) {
        if (!candidate.address().isLoopbackAddress() && addresses.size() < MAX_ADDRESSES) {
          addresses.add(candidate.address());
        }
      }
      return List.copyOf(addresses);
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
    for (NetworkInterface iface : Collections.list(NetworkInterface.getNetworkInterfaces())) {
      if (iface.isUp()) {
        int speed = ThisHost.linkSpeed(iface.getName());
        for (InetAddress address : Collections.list(iface.getInetAddresses())) {
          if (!(address instanceof Inet6Address && address.isLinkLocalAddress())) {
            candidates.add(new Candidate(iface.getName(), address, speed));
          }
        }
      }
    }
    Collections.sort(candidates);
    return candidates;
  }
}

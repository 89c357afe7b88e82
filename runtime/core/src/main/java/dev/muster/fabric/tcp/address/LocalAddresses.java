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

/** Chooses the addresses that a rank offers to others. */
public final class LocalAddresses {
  /** More would not fit in a PMI value. */
  private static final int MAX_ADDRESSES = 12;

  private record Candidate(String iface, InetAddress address, int speed) {}

  private LocalAddresses() {}

  /** The one address of the named interface; or else all but the loopback, the fastest first. */
  public static List<InetAddress> select(Optional<String> named) throws SocketException {
    List<Candidate> offers = candidates();
    if (named.isEmpty()) {
      return offers.stream()
          .map(Candidate::address)
          .filter(address -> !address.isLoopbackAddress())
          .limit(MAX_ADDRESSES)
          .toList();
    }
    for (Candidate offer : offers) {
      if (offer.iface().equals(named.get())) {
        return List.of(offer.address());
      }
    }
    throw new DiagnosedException(
        "NoSuchInterface",
        "This host has no interface \"" + named.get() + "\" that is up and has an address.",
        "Set "
            + Setting.IFACE.variable()
            + " to one of "
            + offers.stream().map(Candidate::iface).distinct().toList()
            + ", or leave it unset.");
  }

  private static List<Candidate> candidates() throws SocketException {
    List<Candidate> offers = new ArrayList<>();
    for (NetworkInterface iface : NetworkInterface.networkInterfaces().toList()) {
      if (iface.isUp()) {
        int speed = ThisHost.linkSpeed(iface.getName());
        iface
            .inetAddresses()
            .filter(address -> !(address instanceof Inet6Address && address.isLinkLocalAddress()))
            .forEach(address -> offers.add(new Candidate(iface.getName(), address, speed)));
      }
    }
    offers.sort(
        Comparator.comparingInt((Candidate offer) -> -offer.speed())
            .thenComparing(offer -> offer.address() instanceof Inet6Address)
            .thenComparing(Candidate::iface));
    return offers;
  }
}

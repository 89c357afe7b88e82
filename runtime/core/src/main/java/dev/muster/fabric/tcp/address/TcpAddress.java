package dev.muster.fabric.tcp.address;

import java.net.Inet6Address;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Set;
import java.util.UUID;

/**
 * Where a rank listens, and the two random numbers by which a handshake proves both ends.
 *
 * @param hosts the rank's addresses, the best first; none if it has only the loopback
 * @param knock what a caller must say, to show that it belongs to the job
 * @param answer what the rank says back, to show that the call reached it
 */
public record TcpAddress(List<InetAddress> hosts, int port, UUID clientToken, UUID serverToken) {
  /** The form for a PMI value: no spaces, and no equals signs. */
  public String encode() {
    List<String> fields =
        new ArrayList<>(List.of("" + port, clientToken.toString(), serverToken.toString()));
    hosts.forEach(host -> fields.add(literal(host)));
    return String.join(",", fields);
  }

  public static TcpAddress decode(String text) {
    String[] fields = text.split(",", -1);
    return new TcpAddress(
        Arrays.stream(fields).skip(3).map(InetAddress::ofLiteral).toList(),
        Integer.parseInt(fields[0]),
        UUID.fromString(fields[1]),
        UUID.fromString(fields[2]));
  }

  /**
   * Where a rank at {@code caller} should look for this one, in order. Equal addresses suggest the
   * same host. Otherwise one that both have, as on two hosts' docker0, would lead back to the
   * caller. These are only guesses: the handshake decides.
   */
  public List<InetSocketAddress> candidatesFrom(TcpAddress caller) {
    return candidatesFrom(caller.hosts);
  }

  public List<InetSocketAddress> candidatesFrom(List<InetAddress> callersHosts) {
    List<InetAddress> candidates = new ArrayList<>(hosts);
    if (Set.copyOf(hosts).equals(Set.copyOf(callersHosts))) {
      candidates.addFirst(InetAddress.getLoopbackAddress());
    } else {
      List<InetAddress> shared = hosts.stream().filter(callersHosts::contains).toList();
      candidates.removeAll(shared);
      candidates.addAll(shared);
    }
    if (candidates.isEmpty()) {
      candidates.add(InetAddress.getLoopbackAddress());
    }
    return candidates.stream().map(host -> new InetSocketAddress(host, port)).toList();
  }

  /** An address and port as users write them, with IPv6 in brackets. */
  public static String describe(InetSocketAddress address) {
    String host = literal(address.getAddress());
    return (address.getAddress() instanceof Inet6Address ? "[" + host + "]" : host)
        + ":"
        + address.getPort();
  }

  /** Without the scope, which names an interface of one host only. */
  private static String literal(InetAddress host) {
    return host.getHostAddress().split("%", -1)[0];
  }
}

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
 * Where a rank listens, and the two random tokens by which a handshake authenticates both ends.
 *
 * @param hosts the rank's addresses, the best first; none if it has only the loopback
 * @param clientToken what a client must send, to show that it belongs to the job
 * @param serverToken what the rank sends back, to show that the client has reached it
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
   * The addresses at which a client should try to reach this rank, in order. If both have the same
   * addresses, they are probably on one host. Otherwise an address that both have, as on two hosts'
   * docker0, would lead back to the client, so it comes last. These are only guesses: the handshake
   * decides.
   */
  public List<InetSocketAddress> candidatesFrom(TcpAddress client) {
    return candidatesFrom(client.hosts);
  }

  public List<InetSocketAddress> candidatesFrom(List<InetAddress> clientHosts) {
    List<InetAddress> candidates = new ArrayList<>(hosts);
    if (Set.copyOf(hosts).equals(Set.copyOf(clientHosts))) {
      candidates.addFirst(InetAddress.getLoopbackAddress());
    } else {
      List<InetAddress> shared = new ArrayList<>(hosts);
      shared.retainAll(clientHosts); // No training comes here, so a lambda would be linked late.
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

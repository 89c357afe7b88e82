package dev.muster.launcher.bootstrap;

import dev.muster.diagnosis.DiagnosedException;
import dev.muster.launcher.hosts.HostEntry;
import dev.muster.os.ThisHost;
import java.net.DatagramSocket;
import java.net.Inet4Address;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.NetworkInterface;
import java.net.SocketException;
import java.net.UnknownHostException;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/**
 * Resolves host names and recognises this host. The system's resolver limits how long a look-up
 * takes.
 */
public final class HostAddresses {
  private HostAddresses() {}

  /** Returns no addresses if the name is unknown. */
  static List<InetAddress> of(String host) {
    try {
      return List.of(InetAddress.getAllByName(host));
    } catch (UnknownHostException unknown) {
      return List.of();
    }
  }

  /**
   * Whether the host is this one. Its address decides, if it has one: two hosts may share a name.
   */
  static boolean isThisHost(String host) {
    if (host.equalsIgnoreCase("localhost")) {
      return true;
    }
    List<InetAddress> addresses = of(host);
    return addresses.isEmpty()
        ? host.equalsIgnoreCase(ThisHost.name())
        : addresses.stream().allMatch(HostAddresses::isOurs);
  }

  /** Whether the host is this machine's loopback, judged with no look-up. */
  public static boolean isLoopback(String host) {
    return host.equalsIgnoreCase("localhost") || host.equals("::1") || host.matches("127[.\\d]+");
  }

  static DiagnosedException unknown(HostEntry host) {
    return new DiagnosedException(
        "UnknownHost",
        "The host name " + host.address() + " is unknown on " + ThisHost.name() + ".",
        "Correct it, or add it to DNS or /etc/hosts.");
  }

  /**
   * Returns the address of this host that ssh or srun came in by, given an agent's environment.
   * mpiexec can reach it, whatever the host's name resolves to.
   */
  public static Optional<InetAddress> facingMpiexec(Map<String, String> environment) {
    String[] ssh = environment.getOrDefault("SSH_CONNECTION", "").split(" ", -1);
    if (ssh.length == 4) {
      return literal(ssh[2]);
    }
    return literal(environment.getOrDefault("SLURM_LAUNCH_NODE_IPADDR", ""))
        .flatMap(HostAddresses::sourceTowards);
  }

  private static Optional<InetAddress> literal(String text) {
    try {
      return Optional.of(InetAddress.ofLiteral(text));
    } catch (IllegalArgumentException notAnAddress) {
      return Optional.empty();
    }
  }

  /** Returns the IPv4 address from which this host reaches another, if it uses one. */
  public static Optional<String> ownIpv4Towards(String host) {
    return of(host).stream()
        .filter(Inet4Address.class::isInstance)
        .findFirst()
        .flatMap(HostAddresses::sourceTowards)
        .map(InetAddress::getHostAddress);
  }

  /** Connecting a datagram socket picks a route, and sends nothing. */
  private static Optional<InetAddress> sourceTowards(InetAddress peer) {
    try (DatagramSocket socket = new DatagramSocket()) {
      socket.connect(new InetSocketAddress(peer, HostEntry.DEFAULT_PORT));
      return Optional.of(socket.getLocalAddress());
    } catch (SocketException noRoute) {
      return Optional.empty();
    }
  }

  private static boolean isOurs(InetAddress address) {
    try {
      return address.isLoopbackAddress() || NetworkInterface.getByInetAddress(address) != null;
    } catch (SocketException noInterfaces) {
      return false;
    }
  }
}

package dev.muster.launcher.agent.network;

import dev.muster.launcher.protocol.HostAddress;
import dev.muster.os.ThisHost;
import java.math.BigInteger;
import java.net.Inet6Address;
import java.net.InetAddress;
import java.net.InterfaceAddress;
import java.net.NetworkInterface;
import java.net.SocketException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;

/** The addresses of this host that another host might reach. */
final class OwnAddresses {
  private OwnAddresses() {}

  static List<HostAddress> list() {
    List<HostAddress> found = new ArrayList<>();
    try {
      for (NetworkInterface iface : Collections.list(NetworkInterface.getNetworkInterfaces())) {
        List<InterfaceAddress> addresses = iface.getInterfaceAddresses();
        if (!addresses.isEmpty() && !iface.isLoopback() && iface.isUp()) {
          int speed = ThisHost.linkSpeed(iface.getName());
          for (InterfaceAddress bound : addresses) {
            InetAddress address = bound.getAddress();
            if (!(address instanceof Inet6Address && address.isLinkLocalAddress())) {
              found.add(new HostAddress(iface.getName(), literal(address), subnet(bound), speed));
            }
          }
        }
      }
    } catch (SocketException noInterfaces) {
      // mpiexec then uses the address of the host's entry.
    }
    return found;
  }

  static String literal(InetAddress address) {
    return address.getHostAddress().split("%", -1)[0];
  }

  private static String subnet(InterfaceAddress bound) {
    byte[] bytes = bound.getAddress().getAddress();
    int hostBits = Byte.SIZE * bytes.length - bound.getNetworkPrefixLength();
    return new BigInteger(1, bytes).shiftRight(hostBits).toString(16) + "/" + hostBits;
  }
}

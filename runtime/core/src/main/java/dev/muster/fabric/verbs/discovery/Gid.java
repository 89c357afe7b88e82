package dev.muster.fabric.verbs.discovery;

import java.net.InetAddress;
import java.net.UnknownHostException;
import java.nio.ByteBuffer;

/**
 * An entry of a port's GID table.
 *
 * @param high the first 8 bytes: on InfiniBand, the subnet's prefix
 * @param low the last 8 bytes: on InfiniBand, the port's GUID
 * @param type as sysfs gives it, such as "RoCE v2"
 * @param iface on RoCE, the network interface whose address this is; otherwise empty
 */
public record Gid(int index, long high, long low, String type, String iface) {
  /** The GID as an IP address, which on RoCE it is. */
  public InetAddress address() {
    try {
      return InetAddress.getByAddress(ByteBuffer.allocate(16).putLong(high).putLong(low).array());
    } catch (UnknownHostException notSixteenBytes) {
      throw new AssertionError(notSixteenBytes);
    }
  }

  /** Whether this is RoCE v2 with an address that someone gave the interface. */
  boolean isRoutable() {
    return type.equals("RoCE v2") && !address().isLinkLocalAddress();
  }

  @Override
  public String toString() {
    String owner = iface.isEmpty() ? "" : " of " + iface;
    return index + " (" + type + ", " + address().getHostAddress() + owner + ")";
  }
}

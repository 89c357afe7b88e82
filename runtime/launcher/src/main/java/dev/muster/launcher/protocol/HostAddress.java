package dev.muster.launcher.protocol;

/**
 * One IP address of a host.
 *
 * @param address its literal, with no scope
 * @param subnet the bits of its prefix, in a form that is the same for all addresses of the subnet
 * @param speed the interface's speed in Mbit/s, or -1 if it does not say
 */
public record HostAddress(String iface, String address, String subnet, int speed) {
  public boolean isIpv6() {
    return address.contains(":");
  }
}

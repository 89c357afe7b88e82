package dev.muster.launcher.hosts;

import java.util.Locale;
import java.util.Objects;
import java.util.OptionalInt;
import org.jspecify.annotations.Nullable;

/**
 * One entry of a hostfile or of {@code -hosts}.
 *
 * @param address a host name, or an IP address without brackets
 * @param port where its agent listens, if the entry says so
 * @param name what diagnoses call it
 * @param iface the network interfaces of its ranks, between commas; empty if the entry names none
 */
public record HostEntry(String address, int slots, OptionalInt port, String name, String iface) {
  public static final int DEFAULT_PORT = 8680;

  public HostEntry(String address, int slots, OptionalInt port, String name) {
    this(address, slots, port, name, "");
  }

  // The JVM would generate classes for a record's own two methods, and every job calls them.
  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof HostEntry host
        && address.equals(host.address)
        && slots == host.slots
        && port.equals(host.port)
        && name.equals(host.name)
        && iface.equals(host.iface);
  }

  @Override
  public int hashCode() {
    return Objects.hash(address, slots, port, name, iface);
  }

  public HostEntry withSlots(int count) {
    return new HostEntry(address, count, port, name, iface);
  }

  /** The address without the "user@" that may begin it. */
  public String addressWithoutUser() {
    return address.substring(address.lastIndexOf('@') + 1);
  }

  public int portOrDefault() {
    return port.orElse(DEFAULT_PORT);
  }

  /** The address and the port, which are the same for all the entries of one agent. */
  public String endpoint() {
    return endpoint(address.toLowerCase(Locale.ROOT), portOrDefault());
  }

  /** An address and a port as users write them, with IPv6 in brackets. */
  public static String endpoint(String address, int port) {
    return (address.contains(":") ? "[" + address + "]" : address) + ":" + port;
  }
}

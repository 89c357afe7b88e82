package dev.muster.launcher.os;

import static dev.muster.launcher.os.NativeBuffers.address;

import dev.muster.os.Libc;
import java.nio.ByteBuffer;
import java.util.Optional;

/**
 * A free TCP port that no other job of Muster's takes until this is closed. The port itself stays
 * unbound, so that a rank can bind it in any way. What is held is a Unix socket whose abstract name
 * has the port's number. Such a name has the scope of a port, which is the network namespace, and
 * it goes with its process.
 */
public final class PortReservation implements AutoCloseable {
  private static final int AF_UNIX = 1;
  private static final int AF_INET = 2;
  private static final int AF_INET6 = 10;
  private static final int SOCK_STREAM = 1;
  private static final int SOCK_CLOEXEC = 0x80000;
  private static final int SOCKADDR_IN6_BYTES = 28;

  private final int port;
  private final int socket;

  private PortReservation(int port, int socket) {
    this.port = port;
    this.socket = socket;
  }

  /** Reserves a port, unless it is in use or reserved already. */
  public static Optional<PortReservation> of(int port) {
    int socket = Libc.call("socket", AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0);
    if (socket < 0) {
      return Optional.empty();
    }
    try (NativeBuffers memory = new NativeBuffers()) {
      ByteBuffer name = memory.allocate(32);
      name.putShort(0, (short) AF_UNIX);
      name.put(3, NativeText.encode("muster-port-" + port));
      if (Libc.call("bind", socket, address(name), name.capacity()) == 0
          && isFree(memory, AF_INET, port)
          && isFree(memory, AF_INET6, port)) {
        return Optional.of(new PortReservation(port, socket));
      }
    }
    Libc.call("close", socket);
    return Optional.empty();
  }

  private static boolean isFree(NativeBuffers memory, int family, int port) {
    int socket = Libc.call("socket", family, SOCK_STREAM | SOCK_CLOEXEC, 0);
    if (socket < 0) {
      return true; // The kernel lacks this family.
    }
    // In both families the port follows the family, and an address of zeros means all addresses.
    ByteBuffer address = memory.allocate(SOCKADDR_IN6_BYTES);
    address.putShort(0, (short) family);
    address.put(2, (byte) (port >> 8));
    address.put(3, (byte) port);
    boolean free = Libc.call("bind", socket, address(address), address.capacity()) == 0;
    Libc.call("close", socket);
    return free;
  }

  public int port() {
    return port;
  }

  @Override
  public void close() {
    Libc.call("close", socket);
  }
}

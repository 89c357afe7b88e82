package dev.muster.launcher.os;

import static dev.muster.launcher.os.NativeBuffers.address;

import dev.muster.os.Libc;
import dev.muster.os.OsException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.Optional;

/**
 * A TCP socket that listens on a free port of 127.0.0.1. Unlike the JDK's, it and its connections
 * can be given to a {@link Poller}, and it loads no native library.
 */
public record LoopbackListener(Descriptor descriptor, int port) {
  private static final int AF_INET = 2;
  private static final int SOCK_STREAM = 1;
  private static final int NONBLOCK_AND_CLOEXEC = 0x80800;
  private static final int IPPROTO_TCP = 6;
  private static final int TCP_NODELAY = 1;
  private static final int BACKLOG = 4096;
  private static final int EMFILE = 24;

  /** A sockaddr_in of 127.0.0.1 and port 0, on a little-endian machine. */
  private static final byte[] ADDRESS = {AF_INET, 0, 0, 0, 127, 0, 0, 1, 0, 0, 0, 0, 0, 0, 0, 0};

  /** Returns a listener, or none if the host has no such address. */
  public static Optional<LoopbackListener> open() {
    int socket = Libc.call("socket", AF_INET, SOCK_STREAM | NONBLOCK_AND_CLOEXEC, 0);
    if (socket < 0) {
      return Optional.empty();
    }
    Descriptor descriptor = Descriptor.opened(socket);
    try (NativeBuffers memory = new NativeBuffers()) {
      ByteBuffer address = memory.allocate(ADDRESS.length);
      address.put(0, ADDRESS);
      ByteBuffer length = memory.allocate(4);
      length.putInt(0, ADDRESS.length);
      // Connections inherit this option, which any value but 0 turns on.
      Libc.call("setsockopt", socket, IPPROTO_TCP, TCP_NODELAY, address(length), 4);
      if (Libc.call("bind", socket, address(address), ADDRESS.length) < 0
          || Libc.call("listen", socket, BACKLOG) < 0
          || Libc.call("getsockname", socket, address(address), address(length)) < 0) {
        descriptor.close();
        return Optional.empty();
      }
      int port = address.order(ByteOrder.BIG_ENDIAN).getChar(2);
      return Optional.of(new LoopbackListener(descriptor, port));
    }
  }

  /**
   * Returns a connection that never blocks, if one is waiting.
   *
   * @throws OsException if this process can open no more descriptors
   */
  public Optional<Descriptor> accept() {
    int socket = Libc.call("accept4", descriptor.number(), 0, 0, NONBLOCK_AND_CLOEXEC);
    if (socket == -EMFILE) {
      throw new OsException(EMFILE);
    }
    return socket < 0 ? Optional.empty() : Optional.of(Descriptor.opened(socket));
  }
}

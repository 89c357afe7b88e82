package dev.muster.os;

import static java.lang.foreign.ValueLayout.JAVA_BYTE;
import static java.lang.foreign.ValueLayout.JAVA_INT;
import static java.lang.foreign.ValueLayout.JAVA_SHORT;

import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.net.Inet6Address;
import java.net.InetAddress;

/**
 * One echo request on an ICMP datagram socket, which the JDK does not offer. It needs no privilege,
 * only a group in {@code net.ipv4.ping_group_range}. One that cannot be sent is never answered.
 */
public final class IcmpEcho implements AutoCloseable {
  private static final short AF_INET = 2;
  private static final short AF_INET6 = 10;
  private static final int SOCK_DGRAM = 2;
  private static final int SOCK_NONBLOCK = 0x800;
  private static final int SOCK_CLOEXEC = 0x80000;
  private static final int IPPROTO_ICMP = 1;
  private static final int IPPROTO_ICMPV6 = 58;
  private static final byte ICMP_ECHO = 8;
  private static final byte ICMPV6_ECHO_REQUEST = (byte) 128;
  private static final int HEADER_BYTES = 8;
  private static final int SOCKADDR_IN6_BYTES = 28;

  private final Arena arena = Arena.ofConfined();
  private final MemorySegment header = arena.allocate(HEADER_BYTES);
  private final long socket;

  /** Sends the request. The kernel fills in its identifier and checksum. */
  public IcmpEcho(InetAddress host) {
    boolean six = host instanceof Inet6Address;
    short family = six ? AF_INET6 : AF_INET;
    int type = SOCK_DGRAM | SOCK_NONBLOCK | SOCK_CLOEXEC;
    socket = Syscall.SOCKET.call(family, type, six ? IPPROTO_ICMPV6 : IPPROTO_ICMP);

    MemorySegment address = arena.allocate(SOCKADDR_IN6_BYTES, 4);
    address.set(JAVA_SHORT, 0, family);
    address.asSlice(six ? 8 : 4).copyFrom(MemorySegment.ofArray(host.getAddress()));
    if (host instanceof Inet6Address scoped) {
      address.set(JAVA_INT, 24, scoped.getScopeId());
    }
    header.set(JAVA_BYTE, 0, six ? ICMPV6_ECHO_REQUEST : ICMP_ECHO);
    if (socket >= 0 && Syscall.CONNECT.call(socket, address.address(), address.byteSize()) == 0) {
      Syscall.WRITE.call(socket, header.address(), HEADER_BYTES);
    }
  }

  /** Takes the reply, if it has come. It does not block. */
  public boolean takeReply() {
    return socket >= 0 && Syscall.READ.call(socket, header.address(), HEADER_BYTES) > 0;
  }

  @Override
  public void close() {
    if (socket >= 0) {
      Syscall.CLOSE.call(socket, 0, 0);
    }
    arena.close();
  }
}

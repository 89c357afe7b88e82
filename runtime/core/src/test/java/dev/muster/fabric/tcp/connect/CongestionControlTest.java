package dev.muster.fabric.tcp.connect;

import static java.lang.foreign.ValueLayout.JAVA_INT;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.muster.os.Libc;
import dev.muster.os.Libmuster;
import java.io.IOException;
import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.nio.channels.ServerSocketChannel;
import java.nio.channels.SocketChannel;
import org.junit.jupiter.api.Test;

class CongestionControlTest {
  private static final int IPPROTO_TCP = 6;
  private static final int TCP_CONGESTION = 13;

  @Test
  void onlyBbrIsReplacedAndOnlyWhileThePeerIsNear() throws IOException {
    assumeTrue(Libmuster.IS_LOADED);
    try (ServerSocketChannel listener = ServerSocketChannel.open();
        SocketChannel client = SocketChannel.open()) {
      String usual = nameOf(client);
      String near = usual.startsWith("bbr") ? "reno" : usual;
      listener.bind(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0));
      CongestionControl.beforeConnecting(listener);
      CongestionControl.beforeConnecting(client);
      client.connect(listener.getLocalAddress());
      try (SocketChannel server = listener.accept()) {
        assertThat(nameOf(server)).isEqualTo(near);
        CongestionControl.restoreBbr(Descriptors.of(client), Integer.MAX_VALUE);
        assertThat(nameOf(client)).isEqualTo(near);
        CongestionControl.restoreBbr(Descriptors.of(client), -1);
        assertThat(nameOf(client)).isEqualTo(usual);
      }
    }
  }

  private static String nameOf(SocketChannel socket) {
    try (Arena arena = Arena.ofConfined()) {
      MemorySegment name = arena.allocate(17);
      MemorySegment size = arena.allocateFrom(JAVA_INT, 16);
      Libc.check(
          "getsockopt",
          Descriptors.of(socket),
          IPPROTO_TCP,
          TCP_CONGESTION,
          name.address(),
          size.address());
      return name.getString(0);
    }
  }
}

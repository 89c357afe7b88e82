package dev.muster.fabric.tcp.address;

import static org.assertj.core.api.Assertions.assertThat;

import java.net.InetAddress;
import java.util.Arrays;
import java.util.List;
import java.util.UUID;
import org.junit.jupiter.api.Test;

class TcpAddressTest {
  private static TcpAddress at(String... hosts) {
    return new TcpAddress(
        Arrays.stream(hosts).map(InetAddress::ofLiteral).toList(),
        5000,
        new UUID(1, 2),
        new UUID(3, 4));
  }

  private static List<String> order(TcpAddress client, TcpAddress server) {
    return server.candidatesFrom(client).stream().map(TcpAddress::describe).toList();
  }

  @Test
  void addressThatBothHostsHaveIsTriedLast() {
    assertThat(order(at("192.0.2.9", "192.0.2.1"), at("192.0.2.9", "192.0.2.2", "2001:db8::2")))
        .containsExactly("192.0.2.2:5000", "[2001:db8:0:0:0:0:0:2]:5000", "192.0.2.9:5000");
  }

  @Test
  void rankWithOurOwnAddressesIsSoughtOnTheLoopbackFirst() {
    assertThat(order(at("192.0.2.1"), at("192.0.2.1")))
        .containsExactly("127.0.0.1:5000", "192.0.2.1:5000");
  }

  @Test
  void encodingKeepsBothFamiliesAndSuitsPmi() {
    TcpAddress address = at("192.0.2.1", "2001:db8::2");
    assertThat(TcpAddress.decode(address.encode())).isEqualTo(address);
    assertThat(address.encode()).doesNotContain(" ", "=", ";");
  }
}

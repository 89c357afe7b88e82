package dev.muster.fabric.tcp.connect;

import static org.assertj.core.api.Assertions.assertThat;

import dev.muster.os.Stopwatch;
import dev.muster.settings.Settings;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.IntPredicate;
import org.junit.jupiter.api.Test;

class ConnectDeadlineTest {
  private static final InetAddress PEER = InetAddress.ofLiteral("192.0.2.2");
  private static final InetAddress BRIDGE = InetAddress.ofLiteral("172.17.0.1");

  private int second;
  private int stoppedAtTen;

  /**
   * The peer answers pings in the given seconds. The bridge, which this host has too, always does.
   */
  private int secondOfGivingUp(IntPredicate answers) {
    ConnectDeadline deadline =
        new ConnectDeadline(
            Settings.from(Map.of()),
            List.of(new InetSocketAddress(PEER, 1), new InetSocketAddress(BRIDGE, 1)),
            List.of(BRIDGE),
            host -> Optional.of(host.equals(BRIDGE) || answers.test(second)),
            new Stopwatch(() -> second * 1_000_000_000L));
    while (deadline.check().isEmpty()) {
      second += second == 10 ? 1 + stoppedAtTen : 1;
    }
    return second;
  }

  @Test
  void portBehindAFirewallHasTheConnectTimeout() {
    assertThat(secondOfGivingUp(_ -> true)).isEqualTo(20);
  }

  @Test
  void hostThatAnswersNothingIsGivenUpJustAfterMpiexecWould() {
    assertThat(secondOfGivingUp(_ -> false)).isEqualTo(122);
  }

  @Test
  void cutThatHealsLeavesTimeForTheBackoffOfTcp() {
    assertThat(secondOfGivingUp(at -> at > 100)).isGreaterThan(200);
  }

  @Test
  void lostPingsDoNotHideAFirewallForEver() {
    assertThat(secondOfGivingUp(at -> at % 10 != 0)).isLessThan(300);
  }

  @Test
  void suspensionDoesNotCount() {
    stoppedAtTen = 1_000;
    assertThat(secondOfGivingUp(_ -> true)).isBetween(1_020, 1_021);
  }
}

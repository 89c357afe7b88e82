package dev.muster.fabric.tcp.connect;

import dev.muster.os.IcmpEcho;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.nio.ByteBuffer;
import java.nio.channels.DatagramChannel;
import java.time.Duration;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;

/**
 * Finds out whether hosts answer at all. Each ping asks in three ways, as users' rights and
 * firewalls differ: the JDK's way (raw ICMP, or else TCP port 7), an {@link IcmpEcho}, and a UDP
 * datagram.
 */
public final class HostPinger {
  private static final Duration TIMEOUT = Duration.ofSeconds(1);
  private static final int DISCARD_PORT = 9;

  private enum Answer {
    NONE(3),
    REPLY(3),
    /**
     * A refusal stays valid for long, as Linux sends a host only one ICMP error a second, for all
     * its ranks.
     */
    REFUSAL(60);

    private final long freshNanos;

    Answer(int freshSeconds) {
      freshNanos = freshSeconds * 1_000_000_000L;
    }
  }

  private record Result(Answer answer, long at) {}

  private final Set<InetAddress> underWay = ConcurrentHashMap.newKeySet();
  private final Map<InetAddress, Result> results = new ConcurrentHashMap<>();

  /** Gives a recent ping's result, if there is one, and starts the next. It does not block. */
  public Optional<Boolean> answers(InetAddress host) {
    Optional<Answer> recent =
        Optional.ofNullable(results.get(host))
            .filter(result -> System.nanoTime() - result.at < result.answer.freshNanos)
            .map(Result::answer);
    if (!recent.equals(Optional.of(Answer.REFUSAL)) && underWay.add(host)) {
      Thread.ofPlatform().daemon().name("muster-ping").start(() -> ping(host));
    }
    return recent.map(answer -> answer != Answer.NONE);
  }

  private void ping(InetAddress host) {
    long start = System.nanoTime();
    Answer answer;
    try (IcmpEcho echo = new IcmpEcho(host);
        DatagramChannel udp = DatagramChannel.open()) {
      udp.connect(new InetSocketAddress(host, DISCARD_PORT)).configureBlocking(false);
      udp.write(ByteBuffer.allocate(1));
      if (isReachable(host)) {
        answer = Answer.REPLY;
      } else {
        Thread.sleep(TIMEOUT.minusNanos(System.nanoTime() - start));
        answer = echo.takeReply() ? Answer.REPLY : answerOn(udp);
      }
    } catch (IOException | IllegalArgumentException | InterruptedException unsent) {
      answer = isReachable(host) ? Answer.REPLY : Answer.NONE;
    }
    results.put(host, new Result(answer, start));
    underWay.remove(host);
  }

  private static boolean isReachable(InetAddress host) {
    try {
      return host.isReachable((int) TIMEOUT.toMillis());
    } catch (IOException noRoute) {
      return false;
    }
  }

  /**
   * To TCP, a firewall's "prohibited" and a router's "unreachable" are both "No route to host". A
   * UDP socket is told only of the first.
   */
  private static Answer answerOn(DatagramChannel udp) {
    try {
      return udp.read(ByteBuffer.allocate(1)) > 0 ? Answer.REPLY : Answer.NONE;
    } catch (IOException closedOrProhibited) {
      return Answer.REFUSAL;
    }
  }
}

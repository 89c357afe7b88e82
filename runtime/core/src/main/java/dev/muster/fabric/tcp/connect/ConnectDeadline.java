package dev.muster.fabric.tcp.connect;

import dev.muster.os.Stopwatch;
import dev.muster.settings.Settings;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.time.Duration;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;

/**
 * Decides when to give up on making a connection. If the host answers pings, a firewall is what
 * keeps its port silent, and the connect timeout applies. If it answers nothing, the network may be
 * cut for a while, and the longer host timeout applies.
 */
public final class ConnectDeadline {
  /** How often to {@link #check}. */
  public static final Duration TICK = Duration.ofMillis(500);

  /** A rank waits this much longer than mpiexec, so that mpiexec is the one to name a dead host. */
  private static final Duration AFTER_MPIEXEC = Duration.ofSeconds(2);

  private final Duration connectTimeout;
  private final Duration hostTimeout;
  private final Duration latest;
  private final List<InetAddress> hosts;
  private final Function<InetAddress, Optional<Boolean>> pings;
  private final Stopwatch stopwatch;
  private Duration due;
  private Duration answeredAt = Duration.ZERO;
  private Duration silence = Duration.ZERO;

  /**
   * Starts the wait.
   *
   * @param own this host's addresses. A peer may have one too, on a bridge such as docker0.
   */
  public ConnectDeadline(
      Settings settings,
      List<InetSocketAddress> targets,
      List<InetAddress> own,
      Function<InetAddress, Optional<Boolean>> pings,
      Stopwatch stopwatch) {
    List<InetAddress> all = targets.stream().map(InetSocketAddress::getAddress).toList();
    List<InetAddress> others = all.stream().filter(host -> !own.contains(host)).toList();
    this.hosts = others.isEmpty() ? all : others;
    this.pings = pings;
    this.stopwatch = stopwatch;
    connectTimeout = settings.connectTimeout();
    hostTimeout = settings.hostTimeout().limit();
    latest = longest(settings);
    due = connectTimeout;
  }

  /**
   * The longest that connecting can take: a cut of the network, and TCP's backoff for as long
   * again.
   */
  public static Duration longest(Settings settings) {
    Duration cut = settings.hostTimeout().limit().plus(AFTER_MPIEXEC);
    return settings.connectTimeout().plus(cut).plus(cut); // multipliedBy first takes 45 ms.
  }

  /** Returns how long the wait has lasted, if it is time to give up. */
  public Optional<Duration> check() {
    Duration now = stopwatch.elapsed();
    List<Optional<Boolean>> results = hosts.stream().map(pings).toList();
    boolean answers = results.contains(Optional.of(true));
    if (answers) {
      if (silence.isPositive()) {
        // TCP backs off, so a handshake that was cut short may pause for as long again.
        due = now.plus(silence).plus(connectTimeout);
      }
      answeredAt = now;
      silence = Duration.ZERO;
    } else if (!results.contains(Optional.empty())) {
      silence = now.minus(answeredAt);
    }

    Duration end =
        answers
            ? due
            : Collections.max(
                List.of(connectTimeout, answeredAt.plus(hostTimeout).plus(AFTER_MPIEXEC)));
    return Optional.of(Collections.min(List.of(end, latest))).filter(at -> now.compareTo(at) >= 0);
  }

  /** For how long the host had answered nothing, at the last check. */
  Duration silence() {
    return silence;
  }
}

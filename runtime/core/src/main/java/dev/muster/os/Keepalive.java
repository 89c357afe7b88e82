package dev.muster.os;

import java.net.SocketOption;
import java.time.Duration;
import java.util.Map;
import jdk.net.ExtendedSocketOptions;

/**
 * The settings of TCP keepalive. The other host's kernel answers its probes, even if the process
 * there is stopped.
 */
public final class Keepalive {
  /** Linux takes no higher count. */
  private static final int MAX_PROBES = 127;

  private static final int LEAST_INTERVAL_SECONDS = 2;

  private Keepalive() {}

  /**
   * The options with which a socket that has {@code SO_KEEPALIVE} survives a silence of this
   * length, and fails one or two probe intervals later. So mpiexec reports a dead host before a
   * rank does.
   */
  public static Map<SocketOption<Integer>, Integer> outlasting(Duration silence) {
    int seconds = Math.toIntExact(silence.toSeconds());
    int interval = Math.max(LEAST_INTERVAL_SECONDS, Math.ceilDiv(seconds, MAX_PROBES - 1));
    return Map.of(
        ExtendedSocketOptions.TCP_KEEPIDLE, interval,
        ExtendedSocketOptions.TCP_KEEPINTERVAL, interval,
        ExtendedSocketOptions.TCP_KEEPCOUNT, Math.ceilDiv(seconds, interval) + 1);
  }
}

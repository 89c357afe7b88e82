package dev.muster.cli.check;

/**
 * What was measured between two hosts, or within one.
 *
 * @param first an index among the hosts
 * @param second another, which is not less
 * @param microseconds one way, for a short message
 * @param megabytesPerSecond one way, for a long one
 */
public record HostPair(
    int first, int second, String fabric, double microseconds, double megabytesPerSecond) {

  boolean withinOneHost() {
    return first == second;
  }
}

package dev.muster.launcher.bootstrap.starter;

import dev.muster.launcher.distribution.Distribution;
import dev.muster.launcher.tls.JobSecret;
import dev.muster.settings.Settings;
import java.time.Duration;

/**
 * What all of a job's agents are started with.
 *
 * @param processes the local programs that start them
 */
public record StartContext(
    Distribution distribution, Settings settings, JobSecret secret, StarterProcesses processes) {
  public Duration timeout() {
    return settings.connectTimeout();
  }

  /** Returns the deadline for a start that begins now, as a value of {@link System#nanoTime}. */
  long deadline() {
    return System.nanoTime() + timeout().toNanos();
  }
}

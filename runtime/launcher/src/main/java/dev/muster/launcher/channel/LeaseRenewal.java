package dev.muster.launcher.channel;

import java.time.Duration;

/** A way to renew a lease that does not need its link. */
interface LeaseRenewal {
  /**
   * Tries, unless it has just now. The link's thread runs {@code renewed} if the agent confirms.
   */
  void renew(String lease, Duration timeout, Runnable renewed);
}

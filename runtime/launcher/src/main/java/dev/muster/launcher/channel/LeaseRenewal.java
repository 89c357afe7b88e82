package dev.muster.launcher.channel;

import java.time.Duration;

/** A way to renew a lease that does not need its link. */
interface LeaseRenewal {
  /**
   * Tries to renew the lease, unless it has just tried. The link's thread runs {@code renewed} if
   * the agent confirms.
   */
  void renew(String lease, Duration timeout, Runnable renewed);
}

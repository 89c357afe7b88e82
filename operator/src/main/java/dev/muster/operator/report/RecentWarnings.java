package dev.muster.operator.report;

import dev.muster.operator.decide.decision.JobEvent;
import java.time.Duration;
import java.time.Instant;
import java.util.HashSet;
import java.util.Set;

/**
 * Remembers warnings that no status holds, so that they do not become an event at every
 * reconciliation.
 */
final class RecentWarnings {
  /** Less than the hour for which a cluster keeps an event. */
  private static final Duration RETENTION = Duration.ofMinutes(30);

  private record Entry(String job, JobEvent warning) {}

  private final Set<Entry> recorded = new HashSet<>();
  private Instant forgetAt = Instant.MIN;

  /** Returns whether the warning is new for this job. */
  synchronized boolean add(String job, JobEvent warning, Instant now) {
    if (now.isAfter(forgetAt)) {
      recorded.clear();
      forgetAt = now.plus(RETENTION);
    }
    return recorded.add(new Entry(job, warning));
  }
}

package dev.muster.fabric.tcp.address;

import java.util.UUID;
import org.jspecify.annotations.Nullable;

/** A rank and its job, which is how a handshake identifies each end. */
public record GlobalRank(UUID job, int rank) {
  /** Stands for the job among its own ranks, whose tokens no other job has. */
  static final UUID OWN_JOB = new UUID(0, 0);

  /** A record's own equals and hashCode would take 15 ms to link, during the first handshake. */
  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof GlobalRank that && rank == that.rank && job.equals(that.job);
  }

  @Override
  public int hashCode() {
    return 31 * job.hashCode() + rank;
  }

  public boolean precedes(GlobalRank other) {
    int byJob = job.compareTo(other.job);
    return byJob == 0 ? rank < other.rank : byJob < 0;
  }
}

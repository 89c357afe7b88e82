package dev.muster.fabric.tcp.address;

import java.util.UUID;

/** A rank and its job, which is how a handshake identifies each end. */
public record GlobalRank(UUID job, int rank) {
  /** Stands for the job among its own ranks, whose tokens no other job has. */
  static final UUID OWN_JOB = new UUID(0, 0);

  public boolean precedes(GlobalRank other) {
    int byJob = job.compareTo(other.job);
    return byJob == 0 ? rank < other.rank : byJob < 0;
  }
}

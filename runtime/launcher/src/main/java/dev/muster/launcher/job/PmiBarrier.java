package dev.muster.launcher.job;

import dev.muster.diagnosis.Diagnosis;
import dev.muster.launcher.hosts.RankPlacement;
import dev.muster.launcher.protocol.JobFailure;
import dev.muster.settings.Setting;
import dev.muster.settings.Settings;
import java.util.BitSet;
import java.util.Optional;

/**
 * The PMI barrier, which also explains why it does not complete. Only the first barrier, which is
 * MPI_Init's, has a deadline. A later one may be waiting for a rank that computes.
 */
final class PmiBarrier {
  private final RankPlacement placement;
  private final Settings settings;
  private final BitSet entered = new BitSet();
  private int waiting;
  private long since;
  private boolean first = true;
  private int exitedOutside = JobFailure.NO_RANK;

  PmiBarrier(RankPlacement placement, Settings settings) {
    this.placement = placement;
    this.settings = settings;
  }

  /** Returns true if this rank was the last to enter, so that all may go on. */
  boolean enter(int rank, long now) {
    if (waiting == 0) {
      since = now;
    }
    if (!entered.get(rank)) {
      entered.set(rank);
      waiting++;
    }
    if (waiting < placement.size()) {
      return false;
    }
    entered.clear();
    waiting = 0;
    first = false;
    return true;
  }

  /** Whether the ranks have all been in MPI_Init. */
  boolean hasCompletedOnce() {
    return !first;
  }

  void exited(int rank) {
    if (exitedOutside == JobFailure.NO_RANK && !entered.get(rank)) {
      exitedOutside = rank;
    }
  }

  Optional<JobFailure> failure(long now) {
    if (waiting > 0 && exitedOutside != JobFailure.NO_RANK) {
      String waiter = "rank " + entered.nextSetBit(0) + " waits for it";
      return Optional.of(
          failureOf(
              exitedOutside,
              first
                  ? new Diagnosis(
                      "InitMissing",
                      "exited without calling MPI_Init, where " + waiter + ".",
                      "Call it in every rank.")
                  : new Diagnosis("RankLeft", "has exited, but " + waiter + ".", "")));
    }
    long seconds = settings.initTimeout().toSeconds();
    return overdue(now, seconds, "If it needs longer, raise " + variable() + ".");
  }

  /**
   * Returns a warning that names a missing rank, once the wait has lasted for the connect timeout.
   */
  Optional<Diagnosis> warning(long now) {
    return overdue(
            now,
            settings.connectTimeout().toSeconds(),
            "The job fails after "
                + settings.initTimeout().toSeconds()
                + " s ("
                + variable()
                + ").")
        .map(JobFailure::diagnosis);
  }

  private Optional<JobFailure> overdue(long now, long seconds, String remedy) {
    if (!first || waiting == 0 || now - since < seconds * 1000) {
      return Optional.empty();
    }
    int others = placement.size() - waiting - 1;
    String evidence =
        (others == 0 ? "has" : "and " + others + " more have")
            + " not called MPI_Init, "
            + seconds
            + " s after the first rank did.";
    return Optional.of(
        failureOf(entered.nextClearBit(0), new Diagnosis("InitTimeout", evidence, remedy)));
  }

  private static String variable() {
    return Setting.INIT_TIMEOUT.variable();
  }

  private JobFailure failureOf(int rank, Diagnosis diagnosis) {
    return JobFailure.ofRank(rank, placement.hostNameOf(rank), 1, diagnosis);
  }
}

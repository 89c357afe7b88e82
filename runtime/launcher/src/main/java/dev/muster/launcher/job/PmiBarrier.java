package dev.muster.launcher.job;

import dev.muster.diagnosis.Diagnosis;
import dev.muster.launcher.hosts.RankPlacement;
import dev.muster.launcher.protocol.JobFailure;
import dev.muster.settings.Setting;
import dev.muster.settings.Settings;
import java.util.BitSet;
import java.util.LinkedHashSet;
import java.util.Optional;
import java.util.SequencedSet;

/**
 * The PMI barrier, which also explains why it does not complete. Only the first barrier, which is
 * MPI_Init's, has a deadline. A later one may be waiting for a rank that computes.
 *
 * <p>Sessions need not involve every rank. If all ranks that wait use sessions, then the barrier
 * has no deadline, and a rank that has exited counts as absent from then on.
 */
final class PmiBarrier {
  private final RankPlacement placement;
  private final Settings settings;
  private final BitSet entered = new BitSet();
  private final BitSet sessionRanks = new BitSet();
  private final BitSet absent = new BitSet();

  /** The ranks that have exited outside the barrier and are not absent yet, in that order. */
  private final SequencedSet<Integer> exitedOutside = new LinkedHashSet<>();

  private int waiting;
  private int waitingWithoutSession;
  private long since;
  private boolean first = true;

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
      waitingWithoutSession += sessionRanks.get(rank) ? 0 : 1;
    }
    return complete();
  }

  void usesSessions(int rank) {
    sessionRanks.set(rank);
  }

  /** The absent ranks, if any rank uses sessions and may ask for them. */
  Optional<BitSet> absent() {
    return sessionRanks.isEmpty() ? Optional.empty() : Optional.of(absent);
  }

  private boolean onlySessionsWait() {
    return waiting > 0 && waitingWithoutSession == 0;
  }

  private boolean complete() {
    int excused = onlySessionsWait() ? exitedOutside.size() : 0;
    if (waiting == 0 || waiting + absent.cardinality() + excused < placement.size()) {
      return false;
    }
    exitedOutside.forEach(absent::set);
    exitedOutside.clear();
    entered.clear();
    waiting = 0;
    waitingWithoutSession = 0;
    first = false;
    return true;
  }

  /** Whether the ranks have all been in MPI_Init. */
  boolean hasCompletedOnce() {
    return !first;
  }

  /** Returns true if the others waited only for this rank, and may go on without it. */
  boolean exited(int rank) {
    return !entered.get(rank) && exitedOutside.add(rank) && complete();
  }

  Optional<JobFailure> failure(long now) {
    if (onlySessionsWait()) {
      return Optional.empty();
    }
    if (waiting > 0 && !exitedOutside.isEmpty()) {
      String waiter = "rank " + entered.nextSetBit(0) + " waits for it";
      return Optional.of(
          failureOf(
              exitedOutside.getFirst(),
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
    if (onlySessionsWait()) {
      return sessionsDelayed(now);
    }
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

  private Optional<Diagnosis> sessionsDelayed(long now) {
    long seconds = settings.connectTimeout().toSeconds();
    if (now - since < seconds * 1000) {
      return Optional.empty();
    }
    int missing = entered.nextClearBit(0);
    while (absent.get(missing) || exitedOutside.contains(missing)) {
      missing = entered.nextClearBit(missing + 1);
    }
    Diagnosis delay =
        new Diagnosis(
            "SessionsDelayed",
            "has not started MPI, " + seconds + " s after another rank opened a session.",
            "Sessions can communicate once every rank has started MPI or exited.");
    return Optional.of(failureOf(missing, delay).diagnosis());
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

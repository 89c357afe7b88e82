package dev.muster.launcher.stall;

import dev.muster.diagnosis.RankEvent.Activity;
import dev.muster.launcher.protocol.UnavailableReason;
import java.util.BitSet;
import java.util.EnumMap;
import java.util.Map;
import java.util.SortedMap;
import java.util.TreeMap;

/** Collects the ranks' answers to one query about what they are doing. */
final class RankStates {
  private final int size;
  private final SortedMap<Integer, Activity> answers = new TreeMap<>();
  private final Map<UnavailableReason, BitSet> unavailable = new EnumMap<>(UnavailableReason.class);
  private final BitSet unanswered = new BitSet();

  RankStates(int size) {
    this.size = size;
    unanswered.set(0, size);
  }

  /** Takes a rank's first answer, unless it speaks of a rank that the job does not have. */
  void add(int rank, Activity activity) {
    if (unanswered.get(rank) && activity.awaited().stream().allMatch(one -> one.rank() < size)) {
      unanswered.clear(rank);
      answers.put(rank, activity);
    }
  }

  void add(int rank, UnavailableReason why) {
    if (unanswered.get(rank)) {
      unanswered.clear(rank);
      unavailable.computeIfAbsent(why, _ -> new BitSet()).set(rank);
    }
  }

  boolean isComplete() {
    return unanswered.isEmpty();
  }

  /** Whether the program handles SIGUSR1 itself, and no rank has called MPI_Init. */
  boolean signalWasForTheProgram() {
    return answers.isEmpty()
        && unavailable.containsKey(UnavailableReason.TOOK_SIGNAL)
        && !unavailable.containsKey(UnavailableReason.IN_INIT);
  }

  /**
   * Returns a hash that is equal for two queries in which the same ranks wait at the same lines.
   */
  long fingerprint() {
    long hash = 0;
    for (Map.Entry<Integer, Activity> answer : waiting().entrySet()) {
      hash = 1_000_003 * (31 * hash + answer.getKey()) + answer.getValue().site().hashCode();
    }
    return hash;
  }

  int size() {
    return size;
  }

  SortedMap<Integer, Activity> answers() {
    return answers;
  }

  SortedMap<Integer, Activity> waiting() {
    SortedMap<Integer, Activity> waiting = new TreeMap<>(answers);
    waiting.values().removeIf(activity -> activity.awaited().isEmpty());
    return waiting;
  }

  Map<UnavailableReason, BitSet> unavailable() {
    return unavailable;
  }

  BitSet unanswered() {
    return unanswered;
  }
}

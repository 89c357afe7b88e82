package dev.muster.launcher.stall;

import dev.muster.diagnosis.RankEvent.Activity;
import dev.muster.launcher.protocol.UnavailableReason;
import java.util.BitSet;
import java.util.EnumMap;
import java.util.Map;
import java.util.SortedMap;
import java.util.TreeMap;

/** The answers to one question to all ranks: where are you? */
public final class RankStates {
  private final int size;
  private final SortedMap<Integer, Activity> answers = new TreeMap<>();
  private final Map<UnavailableReason, BitSet> unavailable = new EnumMap<>(UnavailableReason.class);
  private final BitSet unanswered = new BitSet();

  public RankStates(int size) {
    this.size = size;
    unanswered.set(0, size);
  }

  /** Takes a rank's first answer, unless it speaks of a rank that the job does not have. */
  public void add(int rank, Activity whereabouts) {
    if (unanswered.get(rank) && whereabouts.awaited().stream().allMatch(one -> one.rank() < size)) {
      unanswered.clear(rank);
      answers.put(rank, whereabouts);
    }
  }

  public void add(int rank, UnavailableReason why) {
    if (unanswered.get(rank)) {
      unanswered.clear(rank);
      unavailable.computeIfAbsent(why, _ -> new BitSet()).set(rank);
    }
  }

  public boolean isComplete() {
    return unanswered.isEmpty();
  }

  /** Whether the program has a use of its own for SIGUSR1, and none for MPI. */
  public boolean signalWasForTheProgram() {
    return answers.isEmpty()
        && unavailable.containsKey(UnavailableReason.TOOK_SIGNAL)
        && !unavailable.containsKey(UnavailableReason.IN_INIT);
  }

  /** The same for two surveys in which the same ranks wait at the same lines. */
  public long fingerprint() {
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
    waiting.values().removeIf(whereabouts -> whereabouts.awaited().isEmpty());
    return waiting;
  }

  Map<UnavailableReason, BitSet> unavailable() {
    return unavailable;
  }

  BitSet unanswered() {
    return unanswered;
  }
}

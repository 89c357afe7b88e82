package dev.muster.group;

import java.util.stream.IntStream;

/** The result of comparing two groups or two communicators. The closest match comes first. */
public enum CompareResult {
  /** One communicator; or groups with the same members in the same order. */
  IDENTICAL,
  /** Two communicators with identical groups. */
  CONGRUENT,
  /** The same members in another order. */
  SIMILAR,
  UNEQUAL;

  public static CompareResult of(ProcessGroup a, ProcessGroup b) {
    if (a.size() != b.size() || !a.peers().allMatch(b::contains)) {
      return UNEQUAL;
    }
    boolean sameOrder = IntStream.range(0, a.size()).allMatch(rank -> a.peer(rank) == b.peer(rank));
    return sameOrder ? IDENTICAL : SIMILAR;
  }
}

package dev.muster.rma;

import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.SequencedMap;
import java.util.Set;

/**
 * Tracks who holds a target's lock, and who waits for it. Exclusive requests are granted in order.
 * A shared one may pass a waiting exclusive one, but each origin only once: strict order would
 * deadlock origins that hold shared locks on several targets, and free passing would let pollers
 * starve a writer.
 */
final class WindowLock {
  /** Each waiting writer, with the origins that have passed it. */
  private final SequencedMap<Integer, Set<Integer>> writers = new LinkedHashMap<>();

  private int readers;
  private boolean heldExclusively;

  /**
   * Takes the lock if it is this origin's turn. If not, the origin must ask again after a release.
   */
  boolean acquire(int origin, boolean exclusive) {
    if (exclusive) {
      writers.computeIfAbsent(origin, _ -> new HashSet<>());
      if (heldExclusively || readers > 0 || writers.firstEntry().getKey() != origin) {
        return false;
      }
      writers.remove(origin);
      heldExclusively = true;
      return true;
    }
    if (heldExclusively || (!writers.isEmpty() && !writers.firstEntry().getValue().add(origin))) {
      return false;
    }
    readers++;
    return true;
  }

  /** Returns whether nobody holds the lock now. */
  boolean release() {
    if (heldExclusively) {
      heldExclusively = false;
    } else {
      readers--;
    }
    return readers == 0;
  }
}

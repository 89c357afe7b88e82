package dev.muster.rma;

import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.SequencedMap;
import java.util.Set;

/**
 * Who holds a target's lock, and who waits. Exclusive requests are granted in order. A shared one
 * may pass a waiting exclusive one, but each origin only once: strict order would deadlock origins
 * that hold shared locks on several targets, and free passing would let pollers starve a writer.
 */
final class WindowLock {
  /** Each waiting writer, with the origins that have passed it. */
  private final SequencedMap<Integer, Set<Integer>> writers = new LinkedHashMap<>();

  private int readers;
  private boolean written;

  /** Takes the lock if it is this origin's turn. If not, it is to ask again after a release. */
  boolean acquire(int origin, boolean exclusive) {
    if (exclusive) {
      writers.computeIfAbsent(origin, _ -> new HashSet<>());
      if (written || readers > 0 || writers.firstEntry().getKey() != origin) {
        return false;
      }
      writers.remove(origin);
      written = true;
      return true;
    }
    if (written || (!writers.isEmpty() && !writers.firstEntry().getValue().add(origin))) {
      return false;
    }
    readers++;
    return true;
  }

  /** Returns whether nobody holds the lock now. */
  boolean release() {
    if (written) {
      written = false;
    } else {
      readers--;
    }
    return readers == 0;
  }
}

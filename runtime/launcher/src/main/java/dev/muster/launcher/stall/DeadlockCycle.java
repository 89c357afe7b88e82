package dev.muster.launcher.stall;

import dev.muster.diagnosis.AwaitedMessage;
import dev.muster.diagnosis.RankEvent.Activity;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Deque;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;

/** Finds ranks that each need the next, by a depth-first search. Cost: ranks + waits. */
final class DeadlockCycle {
  /** These calls return when any one of their messages arrives. */
  private static final Set<String> WAIT_FOR_ANY =
      Set.of(
          "waitAny", "waitAnyStatus", "waitSome", "waitSomeStatus", "MPI_Waitany", "MPI_Waitsome");

  private static final int SHOWN = 6;

  private DeadlockCycle() {}

  /** The ranks of one cycle, in order, or none. */
  static List<Integer> find(Map<Integer, Activity> waiting) {
    BitSet seen = new BitSet();
    BitSet onPath = new BitSet();
    List<Integer> path = new ArrayList<>();
    Deque<Iterator<Integer>> untried = new ArrayDeque<>(List.of(waiting.keySet().iterator()));
    while (!path.isEmpty() || untried.getLast().hasNext()) {
      if (!untried.getLast().hasNext()) {
        untried.removeLast();
        onPath.clear(path.removeLast());
        continue;
      }
      int rank = untried.getLast().next();
      if (onPath.get(rank)) {
        return path.subList(path.indexOf(rank), path.size());
      }
      if (!seen.get(rank)) {
        seen.set(rank);
        onPath.set(rank);
        path.add(rank);
        untried.add(needs(rank, waiting).iterator());
      }
    }
    return List.of();
  }

  static String text(List<Integer> cycle) {
    int first = cycle.getFirst();
    if (cycle.size() == 1) {
      return "Deadlock: rank " + first + " waits for itself.";
    }
    List<String> steps = new ArrayList<>(cycle.stream().map(String::valueOf).toList());
    if (steps.size() > SHOWN) {
      steps.subList(SHOWN - 2, steps.size() - 1).clear();
      steps.add(SHOWN - 2, "...");
    }
    return "Deadlock: %s ranks wait for each other, in the cycle %s -> %s."
        .formatted(cycle.size(), String.join(" -> ", steps), first);
  }

  /**
   * The ranks without which a rank cannot go on. Ranks do not answer at the same instant, so a wait
   * of under a second proves nothing.
   */
  private static Stream<Integer> needs(int rank, Map<Integer, Activity> waiting) {
    Activity at = waiting.get(rank);
    if (at == null
        || at.seconds() < 1
        || (WAIT_FOR_ANY.contains(at.site().call()) && at.awaited().size() > 1)) {
      return Stream.of();
    }
    return at.awaited().stream()
        .filter(one -> one.rank() != AwaitedMessage.ANY)
        .filter(one -> !isUnderWay(rank, at, one, waiting))
        .map(AwaitedMessage::rank);
  }

  /**
   * Whether the peer waits for the other end of the same message: in that case the message is only
   * delayed in the network.
   */
  private static boolean isUnderWay(
      int rank, Activity at, AwaitedMessage ours, Map<Integer, Activity> waiting) {
    Activity peer = waiting.get(ours.rank());
    return peer != null
        && peer.collective() == at.collective()
        && peer.awaited().contains(new AwaitedMessage(!ours.sending(), rank, ours.tag()));
  }
}

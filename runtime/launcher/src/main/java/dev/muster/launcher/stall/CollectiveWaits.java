package dev.muster.launcher.stall;

import dev.muster.diagnosis.AwaitedMessage;
import dev.muster.diagnosis.CallSite;
import dev.muster.diagnosis.RankEvent.Activity;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;

/** Groups the ranks that are in one collective, and finds those that have not entered it. */
final class CollectiveWaits {
  /** No rank leaves one of these collectives before all have entered it. */
  private static final Set<String> SYNCHRONIZING =
      Set.of(
          "barrier",
          "allReduce",
          "allGather",
          "allToAll",
          "dup",
          "clone",
          "split",
          "Finalize",
          "MPI_Barrier",
          "MPI_Allreduce",
          "MPI_Allgather",
          "MPI_Alltoall",
          "MPI_Comm_dup",
          "MPI_Comm_split",
          "MPI_Finalize");

  private record CollectiveCall(long number, String call) {}

  private CollectiveWaits() {}

  static List<RankGroup> of(Map<Integer, Activity> waiting, RankStates states) {
    Map<CollectiveCall, Map<Integer, Activity>> collectives = new LinkedHashMap<>();
    waiting.forEach(
        (rank, at) ->
            collectives
                .computeIfAbsent(
                    new CollectiveCall(at.collective(), at.site().call()), _ -> new TreeMap<>())
                .put(rank, at));
    List<RankGroup> groups = new ArrayList<>();
    for (Map<Integer, Activity> inside : collectives.values()) {
      BitSet missing = missing(inside, states);
      String whom =
          missing.isEmpty()
              ? remoteRankClause(inside)
              : awaitedClause(missing, states.unanswered());
      List<Integer> awaited = missing.stream().boxed().toList();
      Map<CallSite, List<Integer>> lines = new LinkedHashMap<>();
      inside.forEach(
          (rank, at) -> lines.computeIfAbsent(at.site(), _ -> new ArrayList<>()).add(rank));
      for (List<Integer> ranks : lines.values()) {
        groups.add(new RankGroup(ranks, RankGroup.waited(ranks, inside) + whom, awaited));
      }
    }
    return groups;
  }

  /**
   * Returns the ranks that have not entered the collective. There are none while it still makes
   * progress, since ranks may have left it already.
   */
  private static BitSet missing(Map<Integer, Activity> inside, RankStates states) {
    BitSet missing = new BitSet();
    for (Activity at : inside.values()) {
      if (at.seconds() >= 1 && at.isOnWorld() && SYNCHRONIZING.contains(at.site().call())) {
        missing.set(0, states.size());
        break;
      } else if (at.seconds() >= 1) {
        at.awaited().stream()
            .filter(one -> one.rank() != AwaitedMessage.ANY)
            .forEach(one -> missing.set(one.rank()));
      }
    }
    inside.keySet().forEach(missing::clear);
    return missing;
  }

  private static String remoteRankClause(Map<Integer, Activity> inside) {
    return inside.values().stream()
        .flatMap(at -> at.awaited().stream())
        .filter(AwaitedMessage::isRemote)
        .findFirst()
        .map(one -> " for " + one.remoteName())
        .orElse("");
  }

  /** Nothing is claimed of a rank that did not answer. */
  private static String awaitedClause(BitSet missing, BitSet silent) {
    BitSet outside = (BitSet) missing.clone();
    outside.andNot(silent);
    if (outside.isEmpty()) {
      return " for " + RankSets.name(missing);
    }
    return " for %s, which %s not entered it"
        .formatted(RankSets.name(outside), RankSets.agree(outside, "has", "have"));
  }
}

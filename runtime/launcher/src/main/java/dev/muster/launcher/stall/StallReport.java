package dev.muster.launcher.stall;

import static java.util.Comparator.comparing;
import static java.util.Comparator.comparingInt;

import dev.muster.diagnosis.AwaitedMessage;
import dev.muster.diagnosis.CallSite;
import dev.muster.diagnosis.RankEvent.Activity;
import dev.muster.launcher.protocol.UnavailableReason;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.IntFunction;

/** Says who waits for whom, in at most about thirty lines, whatever the size of the job. */
final class StallReport {
  private static final int WAITING_LINES = 14;
  private static final int BUSY_LINES = 8;

  private final RankStates states;
  private final IntFunction<String> hostOf;
  private final List<String> lines = new ArrayList<>();

  private StallReport(RankStates states, IntFunction<String> hostOf) {
    this.states = states;
    this.hostOf = hostOf;
  }

  /**
   * Returns the deadlock cycle if there is one. Then come the ranks that wait, those that are busy,
   * and those that did not answer.
   */
  static List<String> lines(RankStates states, IntFunction<String> hostOf) {
    return new StallReport(states, hostOf).write();
  }

  static String headline(BitSet stalled, long seconds) {
    return "stall: %s %s waited %s s or more with nothing moving. The job goes on."
        .formatted(RankSets.name(stalled), RankSets.agree(stalled, "has", "have"), seconds);
  }

  private List<String> write() {
    Map<Integer, Activity> waiting = states.waiting();
    List<Integer> cycle = DeadlockCycle.find(waiting);
    if (!cycle.isEmpty()) {
      lines.add(DeadlockCycle.text(cycle));
    }
    Map<Integer, Activity> inCollectives = new TreeMap<>();
    Map<Integer, Activity> forMessages = new TreeMap<>();
    waiting.forEach(
        (rank, at) ->
            (at.collective() == Activity.NO_COLLECTIVE ? forMessages : inCollectives)
                .put(rank, at));
    List<RankGroup> waits = new ArrayList<>(CollectiveWaits.of(inCollectives, states));
    BitSet awaitedRanks = RankSets.of(cycle);
    waits.forEach(group -> group.awaited().forEach(awaitedRanks::set));
    waits.addAll(MessageWaits.of(forMessages, states.size()));
    add(waits, awaitedRanks, WAITING_LINES, "in other waits");

    for (Activity at : forMessages.values()) {
      at.awaited().stream()
          .map(AwaitedMessage::rank)
          .filter(rank -> rank >= 0)
          .forEach(awaitedRanks::set);
    }
    add(busy(), awaitedRanks, BUSY_LINES, "busy elsewhere");
    states.unavailable().forEach((why, ranks) -> add(ranks, unavailableClause(why, ranks)));
    if (!states.unanswered().isEmpty()) {
      add(states.unanswered(), "did not answer");
    }
    return lines;
  }

  private List<RankGroup> busy() {
    Map<CallSite, List<Integer>> places = new LinkedHashMap<>();
    for (Map.Entry<Integer, Activity> answer : states.answers().entrySet()) {
      if (answer.getValue().awaited().isEmpty()) {
        places
            .computeIfAbsent(answer.getValue().site(), _ -> new ArrayList<>())
            .add(answer.getKey());
      }
    }
    List<RankGroup> groups = new ArrayList<>();
    places.forEach(
        (site, ranks) -> {
          String state = site.call().isEmpty() ? " outside MPI" : " busy";
          String doing = (ranks.size() == 1 ? "is" : "are") + state + RankGroup.place(site);
          groups.add(new RankGroup(ranks, doing, List.of()));
        });
    return groups;
  }

  private static String unavailableClause(UnavailableReason why, BitSet ranks) {
    String have = RankSets.agree(ranks, "has", "have");
    return switch (why) {
      case BEFORE_INIT, TOOK_SIGNAL -> have + " not called MPI_Init";
      case IN_INIT -> RankSets.agree(ranks, "waits", "wait") + " for the others in MPI_Init";
      case OTHER_MPI -> RankSets.agree(ranks, "runs", "run") + " on another MPI";
      case FINALIZED -> have + " called MPI_Finalize";
      case EXITED -> have + " exited";
    };
  }

  /**
   * If not all groups fit, half the lines go to the largest. The rest go first to groups with a
   * rank that others wait for.
   */
  private void add(List<RankGroup> groups, BitSet awaitedRanks, int most, String rest) {
    List<RankGroup> ranked = new ArrayList<>(groups);
    ranked.sort(comparingInt(group -> -group.ranks().size()));
    if (ranked.size() > most) {
      ranked.subList(most / 2, ranked.size()).sort(comparing(g -> !g.includesAny(awaitedRanks)));
    }
    ranked.stream()
        .limit(most)
        .sorted(comparingInt(group -> group.ranks().getFirst()))
        .forEach(group -> add(RankSets.of(group.ranks()), group.activity()));
    BitSet others = new BitSet();
    ranked.stream().skip(most).forEach(group -> group.ranks().forEach(others::set));
    if (!others.isEmpty()) {
      add(others, RankSets.agree(others, "is ", "are ") + rest);
    }
  }

  private void add(BitSet ranks, String doing) {
    lines.add(RankSets.withHosts(ranks, hostOf) + " " + doing + ".");
  }
}

package dev.muster.launcher.hosts;

import dev.muster.diagnosis.DiagnosedException;
import dev.muster.launcher.protocol.Limits;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.OptionalInt;
import java.util.Set;
import java.util.function.Function;

/**
 * Which agent runs each rank. Ranks fill the entries' slots in order, and start over at the first
 * entry while any ranks are left.
 *
 * @param hosts one for each agent that has ranks; the first has rank 0
 * @param hostCycle the index in {@code hosts} of each rank's host, up to the rank from which they
 *     repeat
 */
public record RankPlacement(int size, List<PlacedHost> hosts, List<Integer> hostCycle) {
  /** An agent's host, and its ranks in ascending order. */
  public record PlacedHost(HostEntry entry, List<Integer> ranks) {}

  /** The ranks of one program, and the entries that they go on. */
  public record ProgramHosts(List<HostEntry> hosts, int ranks) {}

  /**
   * Places programs in order. One that shares its list of hosts with an earlier one continues at
   * the next slot.
   */
  public static RankPlacement of(List<ProgramHosts> programs, Function<HostEntry, String> agentOf) {
    long total = 0;
    IdentityHashMap<List<HostEntry>, SlotIterator> lists = new IdentityHashMap<>();
    for (ProgramHosts program : programs) {
      total += program.ranks;
      lists.putIfAbsent(program.hosts, new SlotIterator(program.hosts));
    }
    if (total > Limits.RANKS) {
      throw tooMany("The programs have " + total + " ranks", Limits.RANKS + " a job");
    }
    int size = (int) total;
    List<PlacedHost> placedHosts = new ArrayList<>();
    List<Integer> hostCycle = new ArrayList<>();
    Map<String, Integer> indexOfAgent = new HashMap<>();
    for (ProgramHosts program : programs) {
      SlotIterator slots = Objects.requireNonNull(lists.get(program.hosts));
      for (int i = 0; i < program.ranks && !(lists.size() == 1 && slots.wrapped); i++) {
        HostEntry host = slots.next();
        String agent = agentOf.apply(host);
        if (indexOfAgent.putIfAbsent(agent, placedHosts.size()) == null) {
          placedHosts.add(new PlacedHost(host, new ArrayList<>()));
        }
        hostCycle.add(indexOfAgent.get(agent));
      }
    }
    for (int rank = 0; rank < size; rank++) {
      placedHosts.get(hostCycle.get(rank % hostCycle.size())).ranks.add(rank);
    }
    for (PlacedHost placed : placedHosts) {
      if (placed.ranks.size() > Limits.RANKS_PER_HOST) {
        throw tooMany(
            placed.entry.name() + " would run " + placed.ranks.size() + " ranks",
            Limits.RANKS_PER_HOST + " a host");
      }
    }
    return new RankPlacement(size, placedHosts, hostCycle);
  }

  /**
   * If a number of slots is given, returns each host's first entry with that many. Otherwise it
   * returns the entries unchanged.
   */
  public static List<HostEntry> withSlots(List<HostEntry> hosts, OptionalInt slots) {
    if (slots.isEmpty()) {
      return hosts;
    }
    List<HostEntry> entries = new ArrayList<>();
    Set<String> seen = new HashSet<>();
    for (HostEntry host : hosts) {
      if (seen.add(host.endpoint())) {
        entries.add(host.withSlots(slots.getAsInt()));
      }
    }
    return entries;
  }

  /** The number of ranks that fills every slot. */
  public static int slots(List<HostEntry> hosts) {
    long total = 0;
    for (HostEntry host : hosts) {
      total += host.slots();
    }
    if (total > Limits.RANKS) {
      throw tooMany("The hosts have " + total + " slots", Limits.RANKS + " ranks a job");
    }
    return (int) total;
  }

  private static DiagnosedException tooMany(String what, String limit) {
    return new DiagnosedException(
        "TooManyRanks", what + ", and the limit is " + limit + ".", "Ask for fewer with -n.");
  }

  public String hostNameOf(int rank) {
    return hosts.get(hostCycle.get(rank % hostCycle.size())).entry.name();
  }

  /** Goes through the slots of a list of entries, and starts over at its end. */
  private static final class SlotIterator {
    private final List<HostEntry> hosts;
    private int entry;
    private int taken;
    private boolean wrapped;

    SlotIterator(List<HostEntry> hosts) {
      this.hosts = hosts;
    }

    HostEntry next() {
      HostEntry host = hosts.get(entry);
      if (++taken == host.slots()) {
        taken = 0;
        entry = (entry + 1) % hosts.size();
        wrapped |= entry == 0;
      }
      return host;
    }
  }
}

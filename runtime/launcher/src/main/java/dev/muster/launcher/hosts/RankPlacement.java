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
 * Which agent runs each rank. Ranks fill the entries' slots in order, and go round again while any
 * are left.
 *
 * @param hosts one for each agent that has ranks; the first has rank 0
 * @param hostCycle the index of each rank's site, up to the rank from which they repeat
 */
public record RankPlacement(int size, List<PlacedHost> hosts, List<Integer> hostCycle) {
  /** An agent's host, and its ranks in ascending order. */
  public record PlacedHost(HostEntry entry, List<Integer> ranks) {}

  /** The ranks of one program, and the entries that they go on. */
  public record ProgramHosts(List<HostEntry> hosts, int ranks) {}

  /** Places programs in order. One that shares its list with an earlier one goes on from it. */
  public static RankPlacement of(List<ProgramHosts> parts, Function<HostEntry, String> agentOf) {
    long total = 0;
    IdentityHashMap<List<HostEntry>, SlotIterator> lists = new IdentityHashMap<>();
    for (ProgramHosts part : parts) {
      total += part.ranks;
      lists.putIfAbsent(part.hosts, new SlotIterator(part.hosts));
    }
    if (total > Limits.RANKS) {
      throw tooMany("The programs have " + total + " ranks", Limits.RANKS + " a job");
    }
    int size = (int) total;
    List<PlacedHost> sites = new ArrayList<>();
    List<Integer> round = new ArrayList<>();
    Map<String, Integer> siteOfAgent = new HashMap<>();
    for (ProgramHosts part : parts) {
      SlotIterator slots = Objects.requireNonNull(lists.get(part.hosts));
      for (int i = 0; i < part.ranks && !(lists.size() == 1 && slots.wentRound); i++) {
        HostEntry host = slots.next();
        String agent = agentOf.apply(host);
        if (siteOfAgent.putIfAbsent(agent, sites.size()) == null) {
          sites.add(new PlacedHost(host, new ArrayList<>()));
        }
        round.add(siteOfAgent.get(agent));
      }
    }
    for (int rank = 0; rank < size; rank++) {
      sites.get(round.get(rank % round.size())).ranks.add(rank);
    }
    for (PlacedHost site : sites) {
      if (site.ranks.size() > Limits.RANKS_PER_HOST) {
        throw tooMany(
            site.entry.name() + " would run " + site.ranks.size() + " ranks",
            Limits.RANKS_PER_HOST + " a host");
      }
    }
    return new RankPlacement(size, sites, round);
  }

  /** The entries; or, if a number is given, each host's first entry with that many slots. */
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

  /** Goes through the slots of a list of entries, round and round. */
  private static final class SlotIterator {
    private final List<HostEntry> hosts;
    private int entry;
    private int taken;
    private boolean wentRound;

    SlotIterator(List<HostEntry> hosts) {
      this.hosts = hosts;
    }

    HostEntry next() {
      HostEntry host = hosts.get(entry);
      if (++taken == host.slots()) {
        taken = 0;
        entry = (entry + 1) % hosts.size();
        wentRound |= entry == 0;
      }
      return host;
    }
  }
}

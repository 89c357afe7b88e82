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
 * @param sites one for each agent that has ranks; the first has rank 0
 * @param round the index of each rank's site, up to the rank from which they repeat
 */
public record Placement(int size, List<Site> sites, List<Integer> round) {
  /** An agent's host, and its ranks in ascending order. */
  public record Site(Host host, List<Integer> ranks) {}

  /** The ranks of one program, and the entries that they go on. */
  public record Part(List<Host> hosts, int ranks) {}

  /** Places programs in order. One that shares its list with an earlier one goes on from it. */
  public static Placement of(List<Part> parts, Function<Host, String> agentOf) {
    long total = 0;
    IdentityHashMap<List<Host>, Slots> lists = new IdentityHashMap<>();
    for (Part part : parts) {
      total += part.ranks;
      lists.putIfAbsent(part.hosts, new Slots(part.hosts));
    }
    if (total > Limits.RANKS) {
      throw tooMany("The programs have " + total + " ranks", Limits.RANKS + " a job");
    }
    int size = (int) total;
    List<Site> sites = new ArrayList<>();
    List<Integer> round = new ArrayList<>();
    Map<String, Integer> siteOfAgent = new HashMap<>();
    for (Part part : parts) {
      Slots slots = Objects.requireNonNull(lists.get(part.hosts));
      for (int i = 0; i < part.ranks && !(lists.size() == 1 && slots.wentRound); i++) {
        Host host = slots.next();
        String agent = agentOf.apply(host);
        if (siteOfAgent.putIfAbsent(agent, sites.size()) == null) {
          sites.add(new Site(host, new ArrayList<>()));
        }
        round.add(siteOfAgent.get(agent));
      }
    }
    for (int rank = 0; rank < size; rank++) {
      sites.get(round.get(rank % round.size())).ranks.add(rank);
    }
    for (Site site : sites) {
      if (site.ranks.size() > Limits.RANKS_PER_HOST) {
        throw tooMany(
            site.host.name() + " would run " + site.ranks.size() + " ranks",
            Limits.RANKS_PER_HOST + " a host");
      }
    }
    return new Placement(size, sites, round);
  }

  /** The entries; or, if a number is given, each host's first entry with that many slots. */
  public static List<Host> withSlots(List<Host> hosts, OptionalInt slots) {
    if (slots.isEmpty()) {
      return hosts;
    }
    List<Host> entries = new ArrayList<>();
    Set<String> seen = new HashSet<>();
    for (Host host : hosts) {
      if (seen.add(host.endpoint())) {
        entries.add(host.withSlots(slots.getAsInt()));
      }
    }
    return entries;
  }

  /** The number of ranks that fills every slot. */
  public static int slots(List<Host> hosts) {
    long total = 0;
    for (Host host : hosts) {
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

  public String hostOf(int rank) {
    return sites.get(round.get(rank % round.size())).host.name();
  }

  /** Goes through the slots of a list of entries, round and round. */
  private static final class Slots {
    private final List<Host> hosts;
    private int entry;
    private int taken;
    private boolean wentRound;

    Slots(List<Host> hosts) {
      this.hosts = hosts;
    }

    Host next() {
      Host host = hosts.get(entry);
      if (++taken == host.slots()) {
        taken = 0;
        entry = (entry + 1) % hosts.size();
        wentRound |= entry == 0;
      }
      return host;
    }
  }
}

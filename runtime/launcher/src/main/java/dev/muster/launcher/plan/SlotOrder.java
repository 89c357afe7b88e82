package dev.muster.launcher.plan;

import dev.muster.diagnosis.DiagnosedException;
import dev.muster.launcher.hosts.HostEntry;
import dev.muster.launcher.options.Mapping;
import dev.muster.launcher.options.Mapping.Oversubscription;
import dev.muster.launcher.options.Mapping.Ranking;
import dev.muster.launcher.protocol.Limits;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** Rewrites a list of hosts so that ranks which fill its slots in order follow a mapping. */
final class SlotOrder {
  private SlotOrder() {}

  static List<HostEntry> of(List<HostEntry> hosts, long ranks, Mapping mapping) {
    long slots = hosts.stream().mapToLong(HostEntry::slots).sum();
    if (ranks > slots && mapping.oversubscription() == Oversubscription.REFUSE) {
      throw new DiagnosedException(
          "TooManyRanks",
          "There are " + ranks + " ranks for " + slots + " slots, and --nooversubscribe.",
          "Ask for fewer with -n.");
    }
    List<HostEntry> mapped = mapping.cyclic() ? cyclic(hosts) : hosts;
    boolean spreads = ranks > slots && mapping.oversubscription() == Oversubscription.SPREAD;
    if (ranks > Limits.RANKS || (!spreads && mapping.ranking() == Ranking.AS_MAPPED)) {
      return mapped;
    }

    Map<String, HostEntry> used = new LinkedHashMap<>();
    List<HostEntry> unused = new ArrayList<>();
    int left = (int) ranks;
    for (HostEntry host : mapped) {
      int taken = Math.min(left, host.slots());
      left -= taken;
      if (taken > 0) {
        used.merge(
            host.endpoint(),
            host.withSlots(taken),
            (first, next) -> first.withSlots(first.slots() + next.slots()));
      }
      if (taken < host.slots()) {
        unused.add(host.withSlots(host.slots() - taken));
      }
    }
    List<HostEntry> shares = new ArrayList<>();
    for (HostEntry host : used.values()) {
      int extra = left / used.size() + (shares.size() < left % used.size() ? 1 : 0);
      shares.add(host.withSlots(host.slots() + extra));
    }
    boolean byNode =
        mapping.ranking() == Ranking.AS_MAPPED
            ? mapping.cyclic()
            : mapping.ranking() == Ranking.BY_NODE;
    List<HostEntry> ranked = byNode ? cyclic(shares) : shares;
    ranked.addAll(unused); // Spawned jobs may still use these.
    return ranked;
  }

  /** One entry for each slot, with every host's first slot before any host's second. */
  private static List<HostEntry> cyclic(List<HostEntry> hosts) {
    List<HostEntry> slots = new ArrayList<>();
    List<HostEntry> left = new ArrayList<>(hosts);
    for (int turn = 1; !left.isEmpty() && slots.size() <= Limits.RANKS; turn++) {
      List<HostEntry> more = new ArrayList<>();
      for (HostEntry host : left) {
        slots.add(host.withSlots(1));
        if (host.slots() > turn) {
          more.add(host);
        }
      }
      left = more;
    }
    return slots;
  }
}

package dev.muster.launcher.plan;

import dev.muster.launcher.bootstrap.HostAddresses;
import dev.muster.launcher.hosts.HostEntry;
import dev.muster.launcher.hosts.RankPlacement;
import dev.muster.launcher.hosts.RankPlacement.ProgramHosts;
import dev.muster.launcher.protocol.Limits;
import java.util.Collections;
import java.util.IdentityHashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;

/** All the hosts that the user named. A job that never spawns pays nothing for the unused ones. */
final class NamedHostPool implements HostPool {
  private final List<HostEntry> entries;
  private final RankPlacement placement;
  private final Function<HostEntry, String> agentOf;
  private final String origin;
  private List<Member> members = List.of();

  NamedHostPool(
      List<ProgramHosts> programHosts,
      RankPlacement placement,
      Function<HostEntry, String> agentOf,
      String origin) {
    Set<List<HostEntry>> seen = Collections.newSetFromMap(new IdentityHashMap<>());
    this.entries =
        programHosts.stream()
            .map(ProgramHosts::hosts)
            .filter(seen::add)
            .flatMap(List::stream)
            .toList();
    this.placement = placement;
    this.agentOf = agentOf;
    this.origin = origin;
  }

  @Override
  public List<Member> members() {
    if (members.isEmpty()) {
      Map<String, Member> byAgent = new LinkedHashMap<>();
      placement
          .hosts()
          .forEach(
              placed -> byAgent.put(agentOf.apply(placed.entry()), new Member(placed.entry(), 0)));
      for (HostEntry entry : entries) {
        byAgent.merge(
            agentOf.apply(entry),
            new Member(entry, entry.slots()),
            (first, next) -> new Member(first.host(), first.slots() + next.slots()));
      }
      members = List.copyOf(byAgent.values());
    }
    return members;
  }

  @Override
  public int slots() {
    return (int) Math.min(Limits.RANKS, entries.stream().mapToLong(HostEntry::slots).sum());
  }

  @Override
  public boolean namesSeveralMachines() {
    String first = entries.getFirst().address();
    for (HostEntry entry : entries) {
      if (!entry.address().equals(first)
          && !(HostAddresses.isLoopback(first) && HostAddresses.isLoopback(entry.address()))) {
        return true;
      }
    }
    return false;
  }

  @Override
  public String baseDirectory() {
    return origin;
  }
}

package dev.muster.collective;

import java.util.HashMap;
import java.util.Map;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * A team in two levels. Each host's lowest rank leads it, and hosts are in their leaders' order.
 */
public final class HostHierarchy {
  /** The ranks of this host. */
  public final Subgroup local;

  /** One rank of each host. Its rank is this host's number, whether we lead it or not. */
  public final Subgroup leaders;

  /** Whether each host has a run of consecutive ranks. */
  public final boolean consecutive;

  private final int[] hostOf;
  private final int[] localRankOf;
  private final int[] leaderOf;

  private HostHierarchy(Subgroup subgroup, int[] hostOf, int count) {
    this.hostOf = hostOf;
    this.localRankOf = new int[hostOf.length];
    this.leaderOf = new int[count];
    int[] seen = new int[count];
    for (int rank = 0; rank < hostOf.length; rank++) {
      localRankOf[rank] = seen[hostOf[rank]]++;
      if (localRankOf[rank] == 0) {
        leaderOf[hostOf[rank]] = rank;
      }
    }
    int here = hostOf[subgroup.rank()];
    int[] neighbours = IntStream.range(0, hostOf.length).filter(r -> hostOf[r] == here).toArray();
    this.local = subgroup.subset(localRankOf[subgroup.rank()], neighbours);
    this.leaders = subgroup.subset(here, leaderOf);
    this.consecutive = IntStream.range(1, hostOf.length).allMatch(r -> hostOf[r - 1] <= hostOf[r]);
  }

  /** Null unless there are several hosts, and one of them has several ranks. */
  static @Nullable HostHierarchy of(Subgroup subgroup, int[] labels) {
    Map<Integer, Integer> numbers = new HashMap<>();
    int[] hostOf = new int[labels.length];
    for (int rank = 0; rank < labels.length; rank++) {
      numbers.putIfAbsent(labels[rank], numbers.size());
      hostOf[rank] = numbers.getOrDefault(labels[rank], 0);
    }
    int count = numbers.size();
    return count > 1 && count < labels.length ? new HostHierarchy(subgroup, hostOf, count) : null;
  }

  public boolean isLeader() {
    return local.rank() == 0;
  }

  public int hostOf(int rank) {
    return hostOf[rank];
  }

  /** A rank's number among those of its host. */
  public int localRankOf(int rank) {
    return localRankOf[rank];
  }

  /** The leader of a host; for the one past the last, the size of the team. */
  public int leaderOf(int host) {
    return host == leaderOf.length ? hostOf.length : leaderOf[host];
  }
}

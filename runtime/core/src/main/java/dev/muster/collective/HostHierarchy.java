package dev.muster.collective;

import java.util.HashMap;
import java.util.Map;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * A subgroup in two levels: the ranks of each host, and one leader of each host. The leader is the
 * host's lowest rank, and hosts are numbered in the order of their leaders.
 */
public final class HostHierarchy {
  /** The ranks of this host. */
  public final Subgroup local;

  /** The leaders. Its rank is this host's number, whether or not this process is the leader. */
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
    int[] localRanks = IntStream.range(0, hostOf.length).filter(r -> hostOf[r] == here).toArray();
    this.local = subgroup.subset(localRankOf[subgroup.rank()], localRanks);
    this.leaders = subgroup.subset(here, leaderOf);
    this.consecutive = IntStream.range(1, hostOf.length).allMatch(r -> hostOf[r - 1] <= hostOf[r]);
  }

  /**
   * Returns null unless there are several hosts, and one of them has several ranks.
   *
   * @param labels for each rank, a number that is the same for the ranks of one host
   */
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

  /** The leader of a host. For the host after the last, it is the size of the subgroup. */
  public int leaderOf(int host) {
    return host == leaderOf.length ? hostOf.length : leaderOf[host];
  }
}

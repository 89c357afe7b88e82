package dev.muster.collective.algorithm.broadcast;

import static java.util.Objects.requireNonNull;

import dev.muster.collective.HostHierarchy;
import dev.muster.collective.Subgroup;
import dev.muster.collective.schedule.Schedule;

/**
 * A broadcast among the leaders, and one within each host. The data cross to each host once. Cost:
 * that of the two.
 */
final class TwoLevelBroadcast {
  private TwoLevelBroadcast() {}

  static void write(Schedule schedule, long at, long bytes, int root) {
    Subgroup all = schedule.subgroup();
    HostHierarchy hosts = requireNonNull(all.hosts());
    // A root that is not a leader broadcasts within its own host first, which reaches the leader.
    boolean localFirst = hosts.hostOf(root) == hosts.leaders.rank() && hosts.localRankOf(root) != 0;
    if (localFirst) {
      BroadcastAlgorithms.write(schedule.among(hosts.local), at, bytes, hosts.localRankOf(root));
    }
    if (hosts.isLeader()) {
      BroadcastAlgorithms.write(schedule.among(hosts.leaders), at, bytes, hosts.hostOf(root));
    }
    if (!localFirst) {
      BroadcastAlgorithms.write(schedule.among(hosts.local), at, bytes, 0);
    }
    schedule.among(all);
  }
}

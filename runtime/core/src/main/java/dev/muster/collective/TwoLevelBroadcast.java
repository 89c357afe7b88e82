package dev.muster.collective;

import static java.util.Objects.requireNonNull;

/**
 * A broadcast among the leaders, and one within each host. The data cross to each host once. Cost:
 * that of the two.
 */
final class TwoLevelBroadcast {
  private TwoLevelBroadcast() {}

  static void write(Schedule schedule, long at, long bytes, int root) {
    Team all = schedule.team();
    Hosts hosts = requireNonNull(all.hosts());
    // A root that does not lead serves its own host first, and with it the leader.
    boolean localFirst = hosts.hostOf(root) == hosts.leaders.rank() && hosts.placeOf(root) != 0;
    if (localFirst) {
      BroadcastAlgorithms.write(schedule.among(hosts.local), at, bytes, hosts.placeOf(root));
    }
    if (hosts.leads()) {
      BroadcastAlgorithms.write(schedule.among(hosts.leaders), at, bytes, hosts.hostOf(root));
    }
    if (!localFirst) {
      BroadcastAlgorithms.write(schedule.among(hosts.local), at, bytes, 0);
    }
    schedule.among(all);
  }
}

package dev.muster.collective.algorithm.reduce;

import static java.util.Objects.requireNonNull;

import dev.muster.collective.HostHierarchy;
import dev.muster.collective.Subgroup;
import dev.muster.collective.schedule.Schedule;

/** A reduction within each host, and one among the leaders. Cost: that of the two. */
final class TwoLevelReduce {
  private TwoLevelReduce() {}

  static void write(Schedule schedule, long in, long out, long bytes, int root) {
    Subgroup all = schedule.subgroup();
    HostHierarchy hosts = requireNonNull(all.hosts());
    int top = hosts.leaderOf(hosts.hostOf(root));
    long sum = hosts.isLeader() && all.rank() != root ? schedule.scratch(bytes) : out;
    ReduceAlgorithms.write(schedule.among(hosts.local), in, sum, bytes, 0);
    schedule.await();
    if (hosts.isLeader()) {
      ReduceAlgorithms.write(schedule.among(hosts.leaders), sum, sum, bytes, hosts.hostOf(root));
      schedule.await();
    }
    schedule.among(all);
    if (top != root && all.rank() == top) {
      schedule.send(root, sum, bytes);
    } else if (top != root && all.rank() == root) {
      schedule.receive(top, out, bytes);
    }
  }
}

package dev.muster.collective;

import static java.util.Objects.requireNonNull;

/** A reduction within each host, and one among the leaders. Cost: that of the two. */
final class TwoLevelReduce {
  private TwoLevelReduce() {}

  static void write(Schedule schedule, long in, long out, long bytes, int root) {
    Team all = schedule.team();
    Hosts hosts = requireNonNull(all.hosts());
    int top = hosts.leaderOf(hosts.hostOf(root));
    long sum = hosts.leads() && all.rank() != root ? schedule.scratch(bytes) : out;
    ReduceAlgorithms.write(schedule.among(hosts.local), in, sum, bytes, 0);
    schedule.await();
    if (hosts.leads()) {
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

package dev.muster.collective.algorithm.allreduce;

import static java.util.Objects.requireNonNull;

import dev.muster.collective.HostHierarchy;
import dev.muster.collective.Subgroup;
import dev.muster.collective.algorithm.broadcast.BroadcastAlgorithms;
import dev.muster.collective.algorithm.reduce.ReduceAlgorithms;
import dev.muster.collective.schedule.Schedule;

/**
 * A reduction within each host, an all-reduce among the leaders, and a broadcast within each host.
 * Cost: that of the three. Only one rank of each host uses the network.
 */
final class TwoLevelAllReduce {
  private TwoLevelAllReduce() {}

  static void write(Schedule schedule, long in, long out, long bytes) {
    Subgroup all = schedule.subgroup();
    HostHierarchy hosts = requireNonNull(all.hosts());
    ReduceAlgorithms.write(schedule.among(hosts.local), in, out, bytes, 0);
    schedule.await();
    if (hosts.isLeader()) {
      AllReduceAlgorithms.write(schedule.among(hosts.leaders), out, out, bytes);
      schedule.await();
    }
    BroadcastAlgorithms.write(schedule.among(hosts.local), out, bytes, 0);
    schedule.among(all);
  }
}

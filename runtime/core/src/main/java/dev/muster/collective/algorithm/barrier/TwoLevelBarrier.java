package dev.muster.collective.algorithm.barrier;

import static java.util.Objects.requireNonNull;

import dev.muster.collective.HostHierarchy;
import dev.muster.collective.Subgroup;
import dev.muster.collective.algorithm.broadcast.BinomialBroadcast;
import dev.muster.collective.algorithm.reduce.BinomialReduce;
import dev.muster.collective.schedule.Schedule;

/**
 * Each host's ranks signal their leader, the leaders run a barrier, and each leader then releases
 * its ranks. Cost: ceil(log2(hosts)) * latency, and two trees in shared memory.
 */
final class TwoLevelBarrier {
  private TwoLevelBarrier() {}

  static void write(Schedule schedule) {
    Subgroup all = schedule.subgroup();
    HostHierarchy hosts = requireNonNull(all.hosts());
    BinomialReduce.write(schedule.among(hosts.local), Schedule.OUTPUT, Schedule.OUTPUT, 0, 0);
    if (hosts.isLeader()) {
      BarrierAlgorithms.write(schedule.among(hosts.leaders));
      schedule.await();
    }
    BinomialBroadcast.write(schedule.among(hosts.local), Schedule.OUTPUT, 0, 0);
    schedule.among(all);
  }
}

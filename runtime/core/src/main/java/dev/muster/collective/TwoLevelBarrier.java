package dev.muster.collective;

import static java.util.Objects.requireNonNull;

/**
 * Ranks report to their leader, leaders meet, and each lets its ranks go. Cost: ceil(log2(hosts)) *
 * latency, and two trees in shared memory.
 */
final class TwoLevelBarrier {
  private TwoLevelBarrier() {}

  static void write(Schedule schedule) {
    Team all = schedule.team();
    Hosts hosts = requireNonNull(all.hosts());
    BinomialReduce.write(schedule.among(hosts.local), Schedule.OUTPUT, Schedule.OUTPUT, 0, 0);
    if (hosts.leads()) {
      BarrierAlgorithms.write(schedule.among(hosts.leaders));
      schedule.await();
    }
    BinomialBroadcast.write(schedule.among(hosts.local), Schedule.OUTPUT, 0, 0);
    schedule.among(all);
  }
}

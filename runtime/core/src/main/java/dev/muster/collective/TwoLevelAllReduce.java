package dev.muster.collective;

import static java.util.Objects.requireNonNull;

/**
 * A reduction within each host, an all-reduce among the leaders, and a broadcast within each host.
 * Cost: that of the three; one rank a host uses the network.
 */
final class TwoLevelAllReduce {
  private TwoLevelAllReduce() {}

  static void write(Schedule schedule, long in, long out, long bytes) {
    Team all = schedule.team();
    Hosts hosts = requireNonNull(all.hosts());
    ReduceAlgorithms.write(schedule.among(hosts.local), in, out, bytes, 0);
    schedule.await();
    if (hosts.leads()) {
      AllReduceAlgorithms.write(schedule.among(hosts.leaders), out, out, bytes);
      schedule.await();
    }
    BroadcastAlgorithms.write(schedule.among(hosts.local), out, bytes, 0);
    schedule.among(all);
  }
}

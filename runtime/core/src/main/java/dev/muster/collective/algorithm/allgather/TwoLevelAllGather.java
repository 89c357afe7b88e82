package dev.muster.collective.algorithm.allgather;

import static java.util.Objects.requireNonNull;

import dev.muster.collective.BlockLayout;
import dev.muster.collective.HostHierarchy;
import dev.muster.collective.Subgroup;
import dev.muster.collective.algorithm.broadcast.BroadcastAlgorithms;
import dev.muster.collective.algorithm.gather.LinearGather;
import dev.muster.collective.schedule.Schedule;
import java.util.Arrays;

/**
 * A gather within each host, an all-gather among the leaders, and a broadcast within each host.
 * Each host's ranks must be consecutive. Cost: that of the three.
 */
final class TwoLevelAllGather {
  private TwoLevelAllGather() {}

  /** The blocks are packed, and this rank's is in place. */
  static void write(Schedule schedule, BlockLayout blocks) {
    Subgroup all = schedule.subgroup();
    HostHierarchy hosts = requireNonNull(all.hosts());
    int first = hosts.leaderOf(hosts.leaders.rank());
    long[] here = new long[hosts.local.size()];
    Arrays.setAll(here, place -> blocks.bytes(first + place));
    LinearGather.write(
        schedule.among(hosts.local),
        blocks.at(all.rank()),
        blocks.bytes(all.rank()),
        BlockLayout.packed(blocks.at(first), here),
        0);
    schedule.await();
    if (hosts.isLeader()) {
      long[] runs = new long[hosts.leaders.size()];
      Arrays.setAll(
          runs,
          host ->
              blocks.span(hosts.leaderOf(host), hosts.leaderOf(host + 1) - hosts.leaderOf(host)));
      AllGatherAlgorithms.write(
          schedule.among(hosts.leaders), blocks.at(first), BlockLayout.packed(blocks.at(0), runs));
      schedule.await();
    }
    BroadcastAlgorithms.write(schedule.among(hosts.local), blocks.at(0), blocks.total(), 0);
    schedule.among(all);
  }
}

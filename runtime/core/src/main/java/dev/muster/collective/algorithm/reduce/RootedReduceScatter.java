package dev.muster.collective.algorithm.reduce;

import dev.muster.collective.BlockLayout;
import dev.muster.collective.algorithm.scatter.ScatterAlgorithms;
import dev.muster.collective.schedule.Schedule;

/**
 * A reduction to rank 0, and a scatter from there. Cost: that of the two. Best for short blocks,
 * and keeps the order of the ranks.
 */
final class RootedReduceScatter {
  private RootedReduceScatter() {}

  static void write(Schedule schedule, BlockLayout in, long out) {
    long sum = schedule.scratch(schedule.rank() == 0 ? in.total() : 0);
    ReduceAlgorithms.write(schedule, in.at(0), sum, in.total(), 0);
    schedule.await();
    ScatterAlgorithms.write(schedule, in.packedAt(sum), out, in.bytes(schedule.rank()), 0);
  }
}

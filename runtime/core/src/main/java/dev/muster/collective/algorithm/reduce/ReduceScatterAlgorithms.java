package dev.muster.collective.algorithm.reduce;

import dev.muster.collective.BlockLayout;
import dev.muster.collective.CollectiveKind;
import dev.muster.collective.schedule.Schedule;

/** Writes the schedule of a reduce-scatter, by the algorithm that the tuning table chooses. */
public final class ReduceScatterAlgorithms {
  private ReduceScatterAlgorithms() {}

  /** The input is packed, and the output may overlap it. */
  public static void write(Schedule schedule, BlockLayout in, long out) {
    switch (schedule.choose(CollectiveKind.REDUCE_SCATTER, in.total())) {
      case PAIRWISE_REDUCE_SCATTER -> PairwiseReduceScatter.write(schedule, in, out);
      default -> RootedReduceScatter.write(schedule, in, out);
    }
  }
}

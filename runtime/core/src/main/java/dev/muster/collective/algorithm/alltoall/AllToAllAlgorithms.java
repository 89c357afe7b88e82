package dev.muster.collective.algorithm.alltoall;

import dev.muster.collective.BlockLayout;
import dev.muster.collective.CollectiveKind;
import dev.muster.collective.schedule.Schedule;
import dev.muster.collective.selection.Algorithm;

/** Writes the schedule of an all-to-all, by the algorithm that the tuning table chooses. */
public final class AllToAllAlgorithms {
  private AllToAllAlgorithms() {}

  /** The blocks may be the same for input and output. */
  public static void write(Schedule schedule, BlockLayout in, BlockLayout out) {
    if (in.isEven()
        && schedule.choose(CollectiveKind.ALL_TO_ALL, in.total()) == Algorithm.BRUCK_ALL_TO_ALL) {
      BruckAllToAll.write(schedule, in, out);
    } else {
      PairwiseAllToAll.write(schedule, in, out);
    }
  }
}

package dev.muster.collective.algorithm.gather;

import dev.muster.collective.BlockLayout;
import dev.muster.collective.CollectiveKind;
import dev.muster.collective.schedule.Schedule;
import dev.muster.collective.selection.Algorithm;

/** Writes the schedule of a gather, by the algorithm that the tuning table chooses. */
public final class GatherAlgorithms {
  private GatherAlgorithms() {}

  /** With uneven blocks, only the root knows their sizes, so nobody else can pass them on. */
  public static void write(Schedule schedule, long in, long bytes, BlockLayout out, int root) {
    if (out.isEven()
        && schedule.choose(CollectiveKind.GATHER, out.total()) == Algorithm.BINOMIAL_GATHER) {
      BinomialGather.write(schedule, in, out, root);
    } else {
      LinearGather.write(schedule, in, bytes, out, root);
    }
  }
}

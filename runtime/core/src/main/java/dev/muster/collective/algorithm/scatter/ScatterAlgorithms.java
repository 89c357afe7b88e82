package dev.muster.collective.algorithm.scatter;

import dev.muster.collective.BlockLayout;
import dev.muster.collective.CollectiveKind;
import dev.muster.collective.schedule.Schedule;
import dev.muster.collective.selection.Algorithm;

/** Writes the schedule of a scatter, by the algorithm that the tuning table chooses. */
public final class ScatterAlgorithms {
  private ScatterAlgorithms() {}

  /** With uneven blocks, only the root knows their sizes, so nobody else can pass them on. */
  public static void write(Schedule schedule, BlockLayout in, long out, long bytes, int root) {
    if (in.isEven()
        && schedule.choose(CollectiveKind.SCATTER, in.total()) == Algorithm.BINOMIAL_SCATTER) {
      BinomialScatter.write(schedule, in, out, root);
    } else {
      LinearScatter.write(schedule, in, out, bytes, root);
    }
  }
}

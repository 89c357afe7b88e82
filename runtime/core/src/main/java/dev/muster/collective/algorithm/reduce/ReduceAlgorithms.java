package dev.muster.collective.algorithm.reduce;

import dev.muster.collective.CollectiveKind;
import dev.muster.collective.schedule.Schedule;

/** Writes the schedule of a reduction to a root, by the algorithm that the tuning table chooses. */
public final class ReduceAlgorithms {
  private ReduceAlgorithms() {}

  /** Only the root has an output. */
  public static void write(Schedule schedule, long in, long out, long bytes, int root) {
    switch (schedule.choose(CollectiveKind.REDUCE, bytes)) {
      case TWO_LEVEL_REDUCE -> TwoLevelReduce.write(schedule, in, out, bytes, root);
      case SCATTERED_REDUCE -> ScatteredReduce.write(schedule, in, out, bytes, root);
      default -> BinomialReduce.write(schedule, in, out, bytes, root);
    }
  }
}

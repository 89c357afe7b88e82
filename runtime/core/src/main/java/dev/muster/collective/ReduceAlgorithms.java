package dev.muster.collective;

/** Writes the schedule of a reduction to a root, by the algorithm that the tuning table chooses. */
public final class ReduceAlgorithms {
  private ReduceAlgorithms() {}

  /** Only the root has an output. */
  public static void write(Schedule schedule, long in, long out, long bytes, int root) {
    switch (schedule.choose(Collective.REDUCE, bytes)) {
      case TWO_LEVEL_REDUCE -> TwoLevelReduce.write(schedule, in, out, bytes, root);
      case SCATTERED_REDUCE -> ScatteredReduce.write(schedule, in, out, bytes, root);
      default -> BinomialReduce.write(schedule, in, out, bytes, root);
    }
  }
}

package dev.muster.collective;

/** Writes the schedule of a reduce-scatter, by the algorithm that the tuning table chooses. */
public final class ReduceScatterAlgorithms {
  private ReduceScatterAlgorithms() {}

  /** The input is packed, and the output may overlap it. */
  public static void write(Schedule schedule, Blocks in, long out) {
    switch (schedule.choose(Collective.REDUCE_SCATTER, in.total())) {
      case PAIRWISE_REDUCE_SCATTER -> PairwiseReduceScatter.write(schedule, in, out);
      default -> RootedReduceScatter.write(schedule, in, out);
    }
  }
}

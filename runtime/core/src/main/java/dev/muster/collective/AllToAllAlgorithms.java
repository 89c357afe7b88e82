package dev.muster.collective;

/** Writes the schedule of an all-to-all, by the algorithm that the tuning table chooses. */
public final class AllToAllAlgorithms {
  private AllToAllAlgorithms() {}

  /** Even blocks may be the same for input and output. */
  public static void write(Schedule schedule, Blocks in, Blocks out) {
    if (in.isEven()
        && schedule.choose(Collective.ALL_TO_ALL, in.total()) == Algorithm.BRUCK_ALL_TO_ALL) {
      BruckAllToAll.write(schedule, in, out);
    } else {
      PairwiseAllToAll.write(schedule, in, out);
    }
  }
}

package dev.muster.collective.algorithm.allreduce;

import dev.muster.collective.CollectiveKind;
import dev.muster.collective.schedule.Schedule;

/** Writes the schedule of an all-reduce, by the algorithm that the tuning table chooses. */
public final class AllReduceAlgorithms {
  private AllReduceAlgorithms() {}

  public static void write(Schedule schedule, long in, long out, long bytes) {
    switch (schedule.choose(CollectiveKind.ALL_REDUCE, bytes)) {
      case TWO_LEVEL_ALL_REDUCE -> TwoLevelAllReduce.write(schedule, in, out, bytes);
      case RING_ALL_REDUCE -> RingAllReduce.write(schedule, in, out, bytes);
      case LINEAR_ALL_REDUCE -> LinearAllReduce.write(schedule, in, out, bytes);
      default -> RecursiveDoublingAllReduce.write(schedule, in, out, bytes);
    }
  }
}

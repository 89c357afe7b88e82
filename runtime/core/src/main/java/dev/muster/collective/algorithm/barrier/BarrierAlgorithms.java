package dev.muster.collective.algorithm.barrier;

import dev.muster.collective.CollectiveKind;
import dev.muster.collective.schedule.Schedule;

/** Writes the schedule of a barrier, by the algorithm that the tuning table chooses. */
public final class BarrierAlgorithms {
  private BarrierAlgorithms() {}

  public static void write(Schedule schedule) {
    switch (schedule.choose(CollectiveKind.BARRIER, 0)) {
      case TWO_LEVEL_BARRIER -> TwoLevelBarrier.write(schedule);
      case LINEAR_BARRIER -> LinearBarrier.write(schedule);
      default -> DisseminationBarrier.write(schedule);
    }
  }
}

package dev.muster.collective.algorithm.broadcast;

import dev.muster.collective.CollectiveKind;
import dev.muster.collective.schedule.Schedule;

/** Writes the schedule of a broadcast, by the algorithm that the tuning table chooses. */
public final class BroadcastAlgorithms {
  private BroadcastAlgorithms() {}

  public static void write(Schedule schedule, long at, long bytes, int root) {
    switch (schedule.choose(CollectiveKind.BROADCAST, bytes)) {
      case TWO_LEVEL_BROADCAST -> TwoLevelBroadcast.write(schedule, at, bytes, root);
      case SCATTERED_BROADCAST -> ScatteredBroadcast.write(schedule, at, bytes, root);
      default -> BinomialBroadcast.write(schedule, at, bytes, root);
    }
  }
}

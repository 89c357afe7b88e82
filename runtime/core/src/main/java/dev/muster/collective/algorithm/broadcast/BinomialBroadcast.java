package dev.muster.collective.algorithm.broadcast;

import dev.muster.collective.schedule.Schedule;

/** A broadcast down a binomial tree. Cost: ceil(log2(p)) * (latency + n * perByte). */
public final class BinomialBroadcast {
  private BinomialBroadcast() {}

  public static void write(Schedule schedule, long at, long bytes, int root) {
    int size = schedule.size();
    int position = Math.floorMod(schedule.rank() - root, size);
    int toParent = Integer.lowestOneBit(position);
    if (position != 0) {
      schedule.receive(schedule.rankAt(-toParent), at, bytes);
      schedule.await();
    }
    int farthest = position == 0 ? Integer.highestOneBit(size) : toParent / 2;
    for (int distance = farthest; distance > 0; distance /= 2) {
      if (position + distance < size) {
        schedule.send(schedule.rankAt(distance), at, bytes);
      }
    }
  }
}

package dev.muster.collective.algorithm.gather;

import dev.muster.collective.BlockLayout;
import dev.muster.collective.schedule.Schedule;

/**
 * A gather in which every rank sends straight to the root. Cost: latency + (p - 1) * (overhead + n
 * * perByte).
 */
public final class LinearGather {
  private LinearGather() {}

  public static void write(Schedule schedule, long in, long bytes, BlockLayout out, int root) {
    if (schedule.rank() != root) {
      schedule.send(root, in, bytes);
      return;
    }
    for (int distance = 1; distance < schedule.size(); distance++) {
      int peer = schedule.rankAt(distance);
      schedule.receive(peer, out.at(peer), out.bytes(peer));
    }
    schedule.copy(in, out.at(root), bytes);
  }
}

package dev.muster.collective.algorithm.scatter;

import dev.muster.collective.BlockLayout;
import dev.muster.collective.schedule.Schedule;

/**
 * A scatter in which the root sends straight to every rank. Cost: latency + (p - 1) * (overhead + n
 * * perByte).
 */
public final class LinearScatter {
  private LinearScatter() {}

  public static void write(Schedule schedule, BlockLayout in, long out, long bytes, int root) {
    if (schedule.rank() != root) {
      schedule.receive(root, out, bytes);
      return;
    }
    for (int distance = 1; distance < schedule.size(); distance++) {
      int peer = schedule.rankAt(distance);
      schedule.send(peer, in.at(peer), in.bytes(peer));
    }
    schedule.copy(in.at(root), out, bytes);
  }
}

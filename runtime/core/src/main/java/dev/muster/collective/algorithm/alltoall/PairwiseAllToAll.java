package dev.muster.collective.algorithm.alltoall;

import dev.muster.collective.BlockLayout;
import dev.muster.collective.schedule.Schedule;

/**
 * Each rank exchanges with each other, a window of them at a time, and no two start with the same
 * peer. Cost: (p - 1) * (overhead + n * perByte) + latency for each window.
 */
final class PairwiseAllToAll {
  private static final int WINDOW = 16;

  private PairwiseAllToAll() {}

  static void write(Schedule schedule, BlockLayout in, BlockLayout out) {
    BlockLayout source = in;
    if (in.at(0) == out.at(0)) {
      source = in.packedAt(schedule.scratch(in.total()));
      schedule.copy(in.at(0), source.at(0), in.total());
    }
    int rank = schedule.rank();
    schedule.copy(source.at(rank), out.at(rank), out.bytes(rank));
    for (int distance = 1; distance < schedule.size(); distance++) {
      int from = schedule.rankAt(-distance);
      int to = schedule.rankAt(distance);
      schedule.receive(from, out.at(from), out.bytes(from));
      schedule.send(to, source.at(to), source.bytes(to));
      if (distance % WINDOW == 0) {
        schedule.await();
      }
    }
  }
}

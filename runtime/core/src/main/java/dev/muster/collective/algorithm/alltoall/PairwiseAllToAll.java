package dev.muster.collective.algorithm.alltoall;

import dev.muster.collective.BlockLayout;
import dev.muster.collective.schedule.Schedule;

/**
 * An all-to-all in which each rank exchanges directly with every other, in batches. No two ranks
 * start with the same peer. Cost: (p - 1) * (overhead + n * perByte) + latency for each batch.
 */
final class PairwiseAllToAll {
  private static final int BATCH = 16;

  private PairwiseAllToAll() {}

  static void write(Schedule schedule, BlockLayout in, BlockLayout out) {
    BlockLayout source = in;
    if (in.at(0) == out.at(0)) {
      source = in.packedAt(schedule.scratch(in.total()));
      for (int block = 0; block < schedule.size(); block++) {
        schedule.copy(in.at(block), source.at(block), in.bytes(block));
      }
    }
    for (int distance = 1; distance < schedule.size(); distance++) {
      int from = schedule.rankAt(-distance);
      int to = schedule.rankAt(distance);
      schedule.receive(from, out.at(from), out.bytes(from));
      schedule.send(to, source.at(to), source.bytes(to));
      if (distance % BATCH == 0) {
        schedule.await();
      }
    }
    int rank = schedule.rank();
    schedule.copy(source.at(rank), out.at(rank), out.bytes(rank));
  }
}

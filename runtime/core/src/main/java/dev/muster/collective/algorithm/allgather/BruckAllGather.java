package dev.muster.collective.algorithm.allgather;

import dev.muster.collective.BlockLayout;
import dev.muster.collective.schedule.Schedule;

/**
 * Bruck's all-gather, in which each round doubles the run of blocks that a rank has. A run that
 * wraps around goes as two messages, so the blocks need no rotation. Cost: ceil(log2(p)) * latency
 * + (p - 1) * n * perByte.
 */
final class BruckAllGather {
  private BruckAllGather() {}

  /** The blocks are packed, and this rank's is in place. */
  static void write(Schedule schedule, BlockLayout all) {
    int rank = schedule.rank();
    int size = schedule.size();
    for (int have = 1; have < size; have *= 2) {
      int blocks = Math.min(have, size - have);
      int to = schedule.rankAt(-have);
      int from = schedule.rankAt(have);
      int oursUntilEnd = Math.min(blocks, size - rank);
      int theirsUntilEnd = Math.min(blocks, size - from);
      schedule.send(to, all.at(rank), all.span(rank, oursUntilEnd));
      if (oursUntilEnd < blocks) {
        schedule.send(to, all.at(0), all.span(0, blocks - oursUntilEnd));
      }
      schedule.receive(from, all.at(from), all.span(from, theirsUntilEnd));
      if (theirsUntilEnd < blocks) {
        schedule.receive(from, all.at(0), all.span(0, blocks - theirsUntilEnd));
      }
      schedule.await();
    }
  }
}

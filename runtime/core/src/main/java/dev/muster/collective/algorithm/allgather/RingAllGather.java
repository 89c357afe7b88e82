package dev.muster.collective.algorithm.allgather;

import dev.muster.collective.BlockLayout;
import dev.muster.collective.schedule.Schedule;

/**
 * An all-gather in which the blocks go round a ring, so a host with consecutive ranks sends and
 * receives each once. Cost: (p - 1) * (latency + n * perByte). Best for long blocks.
 */
final class RingAllGather {
  private RingAllGather() {}

  /** This rank's block is in place. */
  static void write(Schedule schedule, BlockLayout all) {
    for (int round = 0; round < schedule.size() - 1; round++) {
      int out = schedule.rankAt(-round);
      int in = schedule.rankAt(-round - 1);
      schedule.send(schedule.rankAt(1), all.at(out), all.bytes(out));
      schedule.receive(schedule.rankAt(-1), all.at(in), all.bytes(in));
      schedule.await();
    }
  }
}

package dev.muster.collective.algorithm.reduce;

import dev.muster.collective.BlockLayout;
import dev.muster.collective.schedule.Schedule;

/**
 * A reduce-scatter in which each rank sends every other that rank's block. The operation must
 * commute. Cost: (p - 1) * (latency + n / p * (perByte + perOp)).
 */
final class PairwiseReduceScatter {
  private PairwiseReduceScatter() {}

  static void write(Schedule schedule, BlockLayout in, long out) {
    long bytes = in.bytes(schedule.rank());
    long received = schedule.scratch(bytes);
    long sum = schedule.scratch(bytes); // the output may overlap blocks that are still to be sent
    long partial = in.at(schedule.rank());
    for (int distance = 1; distance < schedule.size(); distance++) {
      int to = schedule.rankAt(distance);
      schedule.send(to, in.at(to), in.bytes(to));
      schedule.receiveAndCombine(schedule.rankAt(-distance), received, partial, false, sum, bytes);
      partial = sum;
    }
    schedule.copy(partial, out, bytes);
  }
}

package dev.muster.collective.algorithm.reduce;

import dev.muster.collective.BlockLayout;
import dev.muster.collective.algorithm.gather.LinearGather;
import dev.muster.collective.schedule.Schedule;

/**
 * A reduction in which each rank reduces one piece, and the root gathers the pieces. The operation
 * must commute. Cost: p * latency + about n * (2 * perByte + perOp). Best for long vectors.
 */
final class ScatteredReduce {
  private ScatteredReduce() {}

  static void write(Schedule schedule, long in, long out, long bytes, int root) {
    BlockLayout pieces = BlockLayout.split(in, bytes, schedule.elementBytes(), schedule.size());
    long length = pieces.bytes(schedule.rank());
    long piece = schedule.scratch(length);
    PairwiseReduceScatter.write(schedule, pieces, piece);
    LinearGather.write(schedule, piece, length, pieces.packedAt(out), root);
  }
}

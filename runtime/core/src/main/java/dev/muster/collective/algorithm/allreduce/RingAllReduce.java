package dev.muster.collective.algorithm.allreduce;

import dev.muster.collective.schedule.Schedule;

/**
 * An all-reduce as a reduce-scatter and then an all-gather around a ring. The operation must
 * commute. Cost: 2 * (p - 1) * latency + about n * (2 * perByte + perOp). Best for long vectors.
 * One rank computes each element, so all get the same bits.
 */
final class RingAllReduce {
  /** The vector goes round in pieces, so that a rank's block of each stays in its cache. */
  private static final long MAX_BLOCK_BYTES = 256 << 10;

  private RingAllReduce() {}

  static void write(Schedule schedule, long in, long out, long bytes) {
    long element = schedule.elementBytes();
    long longest = Math.max(1, MAX_BLOCK_BYTES / element) * element;
    long received = schedule.scratch(Math.min(longest, bytes));
    int rounds = schedule.size() - 1;
    for (long start = 0; start < bytes; start += longest * schedule.size()) {
      long end = Math.min(bytes, start + longest * schedule.size());
      long block = Math.ceilDiv((end - start) / element, schedule.size()) * element;
      for (int round = 0; round < 2 * rounds; round++) {
        long leaving = Math.min(end, start + schedule.rankAt(-round) * block);
        long coming = Math.min(end, start + schedule.rankAt(-round - 1) * block);
        long comingBytes = Math.min(block, end - coming);
        schedule.send(
            schedule.rankAt(1), (round == 0 ? in : out) + leaving, Math.min(block, end - leaving));
        if (round < rounds) {
          schedule.receiveAndCombine(
              schedule.rankAt(-1), received, in + coming, false, out + coming, comingBytes);
        } else {
          schedule.receive(schedule.rankAt(-1), out + coming, comingBytes);
          schedule.await();
        }
      }
    }
  }
}

package dev.muster.collective.algorithm.allreduce;

import dev.muster.collective.schedule.Schedule;

/**
 * An all-reduce in which rank 0 combines all vectors, and sends each rank the result. Cost: 2 *
 * latency + (p - 1) * (2 * overhead + n * (2 * perByte + perOp)). Best where a {@link
 * dev.muster.collective.algorithm.barrier.LinearBarrier} is.
 *
 * <p>It combines them in the same tree as {@link RecursiveDoublingAllReduce}, whose place it takes
 * on an oversubscribed host, so that both give the same bits.
 */
final class LinearAllReduce {
  private LinearAllReduce() {}

  static void write(Schedule schedule, long in, long out, long bytes) {
    if (schedule.rank() != 0) {
      schedule.send(0, in, bytes);
      schedule.await();
      schedule.receive(0, out, bytes);
      return;
    }
    int leaves = Integer.highestOneBit(schedule.size());
    long spare = schedule.scratch(bytes * (1 + Integer.numberOfTrailingZeros(leaves)));
    schedule.copy(in, out, bytes);
    combineTree(schedule, 0, leaves, out, spare, bytes);
    for (int peer = 1; peer < schedule.size(); peer++) {
      schedule.send(peer, out, bytes);
    }
  }

  /**
   * Combines a subtree, whose number of leaves is a power of two. A leaf is one rank, except that
   * the first leaves of the whole tree are pairs of ranks if p is not a power of two.
   *
   * @param to where the result goes; it holds rank 0's vector, if that is among them
   * @param spare room for a vector at each level of the tree
   */
  private static void combineTree(
      Schedule schedule, int first, int leaves, long to, long spare, long bytes) {
    if (leaves > 1) {
      long right = spare + bytes * Integer.numberOfTrailingZeros(leaves);
      combineTree(schedule, first, leaves / 2, to, spare, bytes);
      combineTree(schedule, first + leaves / 2, leaves / 2, right, spare, bytes);
      schedule.combine(to, right, to, bytes);
      return;
    }
    int pairs = schedule.size() - Integer.highestOneBit(schedule.size());
    int rank = first + Math.min(first, pairs);
    if (rank != 0) {
      schedule.receive(rank, to, bytes);
      schedule.await();
    }
    if (first < pairs) {
      schedule.receiveAndCombine(rank + 1, spare, to, true, to, bytes);
    }
  }
}

package dev.muster.collective.algorithm.reduce;

import dev.muster.collective.schedule.Schedule;

/**
 * A reduction up a binomial tree. Cost: ceil(log2(p)) * (latency + n * (perByte + perOp)). For an
 * operation that does not commute, the top of the tree is rank 0, which passes the result on to the
 * root.
 */
public final class BinomialReduce {
  private BinomialReduce() {}

  public static void write(Schedule schedule, long in, long out, long bytes, int root) {
    int top = schedule.isCommutative() ? root : 0;
    int position = Math.floorMod(schedule.rank() - top, schedule.size());
    boolean isLeaf = position % 2 == 1 || position + 1 == schedule.size();
    long received = isLeaf ? in : schedule.scratch(bytes);
    long sum = isLeaf || schedule.rank() == root ? out : schedule.scratch(bytes);
    long partial = in;
    int distance = 1;
    for (; distance < schedule.size() && (position & distance) == 0; distance *= 2) {
      if (position + distance < schedule.size()) {
        schedule.receiveAndCombine(schedule.rankAt(distance), received, partial, true, sum, bytes);
        partial = sum;
      }
    }
    if (position != 0) {
      schedule.send(schedule.rankAt(-distance), partial, bytes);
    } else if (top == root) {
      schedule.copy(partial, out, bytes);
    } else {
      schedule.send(root, partial, bytes);
    }
    if (top != root && schedule.rank() == root) {
      schedule.await();
      schedule.receive(top, out, bytes);
    }
  }
}

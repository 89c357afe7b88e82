package dev.muster.collective.algorithm.allreduce;

import dev.muster.collective.schedule.Schedule;

/**
 * An all-reduce by recursive doubling. Cost: log2(p) * (latency + n * (perByte + perOp)), and two
 * more rounds unless p is a power of two. Best for short vectors. Partners combine in order of
 * rank, so all ranks get the same bits.
 */
final class RecursiveDoublingAllReduce {
  private RecursiveDoublingAllReduce() {}

  static void write(Schedule schedule, long in, long out, long bytes) {
    int rank = schedule.rank();
    int active = Integer.highestOneBit(schedule.size());
    int pairs = schedule.size() - active;
    boolean paired = rank < 2 * pairs;
    // The first ranks pair up, and the odd one acts for both, which leaves a power of two.
    if (paired && rank % 2 == 0) {
      schedule.send(rank + 1, in, bytes);
      schedule.await();
      schedule.receive(rank + 1, out, bytes);
      return;
    }
    long theirs = schedule.scratch(bytes);
    long partial = in;
    if (paired) {
      combineWith(schedule, rank - 1, partial, theirs, out, bytes);
      partial = out;
    }
    int position = paired ? rank / 2 : rank - pairs;
    for (int bit = 1; bit < active; bit *= 2) {
      int other = position ^ bit;
      int partner = other < pairs ? 2 * other + 1 : other + pairs;
      schedule.send(partner, partial, bytes);
      combineWith(schedule, partner, partial, theirs, out, bytes);
      partial = out;
    }
    schedule.copy(partial, out, bytes);
    if (paired) {
      schedule.send(rank - 1, out, bytes);
    }
  }

  /** Receives a partner's vector and combines it with ours, the lower rank's on the left. */
  private static void combineWith(
      Schedule schedule, int partner, long ours, long theirs, long out, long bytes) {
    schedule.receiveAndCombine(partner, theirs, ours, schedule.rank() < partner, out, bytes);
  }
}

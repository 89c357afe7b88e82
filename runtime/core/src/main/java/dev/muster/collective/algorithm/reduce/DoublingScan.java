package dev.muster.collective.algorithm.reduce;

import dev.muster.collective.schedule.Schedule;

/**
 * A scan by recursive doubling. Each round doubles the run of earlier ranks that a rank has
 * combined, in their order. Cost: ceil(log2(p)) * (latency + n * (perByte + perOp)).
 */
public final class DoublingScan {
  private DoublingScan() {}

  /** An exclusive scan leaves rank 0's output as it is. */
  public static void write(Schedule schedule, long in, long out, long bytes, boolean exclusive) {
    int rank = schedule.rank();
    long received = schedule.scratch(bytes);
    long inclusive = exclusive ? schedule.scratch(bytes) : out;
    schedule.copy(in, inclusive, bytes);
    for (int distance = 1; distance < schedule.size(); distance *= 2) {
      if (rank + distance < schedule.size()) {
        schedule.send(rank + distance, inclusive, bytes);
      }
      if (rank >= distance) {
        schedule.receive(rank - distance, received, bytes);
        schedule.await();
        schedule.combine(received, inclusive, inclusive, bytes);
        if (exclusive && distance == 1) {
          schedule.copy(received, out, bytes);
        } else if (exclusive) {
          schedule.combine(received, out, out, bytes);
        }
      }
    }
  }
}

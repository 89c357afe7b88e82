package dev.muster.collective.algorithm.barrier;

import dev.muster.collective.schedule.Schedule;

/**
 * The dissemination barrier: in round k, each rank signals the one that is 2^k after it. Cost:
 * ceil(log2(p)) * latency.
 */
final class DisseminationBarrier {
  private DisseminationBarrier() {}

  static void write(Schedule schedule) {
    for (int distance = 1; distance < schedule.size(); distance *= 2) {
      schedule.send(schedule.rankAt(distance), Schedule.OUTPUT, 0);
      schedule.receive(schedule.rankAt(-distance), Schedule.OUTPUT, 0);
      schedule.await();
    }
  }
}

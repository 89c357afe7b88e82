package dev.muster.collective.algorithm.barrier;

import dev.muster.collective.schedule.Schedule;

/**
 * A barrier in which every rank signals rank 0, which then answers them all. Cost: 2 * latency + 2
 * * (p - 1) * overhead. Best where ranks take turns on a CPU, as each needs only one turn.
 */
final class LinearBarrier {
  private LinearBarrier() {}

  static void write(Schedule schedule) {
    if (schedule.rank() != 0) {
      schedule.send(0, Schedule.OUTPUT, 0);
      schedule.receive(0, Schedule.OUTPUT, 0);
      return;
    }
    for (int peer = 1; peer < schedule.size(); peer++) {
      schedule.receive(peer, Schedule.OUTPUT, 0);
    }
    schedule.await();
    for (int peer = 1; peer < schedule.size(); peer++) {
      schedule.send(peer, Schedule.OUTPUT, 0);
    }
  }
}

package dev.muster.collective.algorithm.alltoall;

import dev.muster.collective.BlockLayout;
import dev.muster.collective.schedule.Schedule;

/**
 * Bruck's all-to-all. A block whose destination is d ranks away moves in round k if bit k of d is
 * set. Cost: ceil(log2(p)) * (latency + p / 2 * n * perByte). Best for short blocks on many ranks.
 */
final class BruckAllToAll {
  private BruckAllToAll() {}

  static void write(Schedule schedule, BlockLayout in, BlockLayout out) {
    int rank = schedule.rank();
    int size = schedule.size();
    long each = in.bytes(0);
    long byDistance = schedule.scratch(size * each);
    long leaving = schedule.scratch(size / 2 * each);
    long coming = schedule.scratch(size / 2 * each);
    schedule.copy(in.at(rank), byDistance, (size - rank) * each);
    schedule.copy(in.at(0), byDistance + (size - rank) * each, rank * each);
    for (int bit = 1; bit < size; bit *= 2) {
      long bytes = 0;
      for (int run = bit; run < size; run += 2 * bit) {
        long length = Math.min(bit, size - run) * each;
        schedule.copy(byDistance + run * each, leaving + bytes, length);
        bytes += length;
      }
      schedule.send(schedule.rankAt(bit), leaving, bytes);
      schedule.receive(schedule.rankAt(-bit), coming, bytes);
      schedule.await();
      for (int run = bit; run < size; run += 2 * bit) {
        long length = Math.min(bit, size - run) * each;
        schedule.copy(coming + (run - bit) / 2 * each, byDistance + run * each, length);
      }
    }
    for (int distance = 0; distance < size; distance++) {
      schedule.copy(byDistance + distance * each, out.at(schedule.rankAt(-distance)), each);
    }
  }
}

package dev.muster.collective.algorithm.gather;

import dev.muster.collective.BlockLayout;
import dev.muster.collective.schedule.Schedule;

/**
 * A gather in which each rank of a binomial tree passes its subtree's blocks up. Cost:
 * ceil(log2(p)) * latency + (p - 1) * n * perByte. Best for short blocks on many ranks.
 */
final class BinomialGather {
  private BinomialGather() {}

  static void write(Schedule schedule, long in, BlockLayout out, int root) {
    int size = schedule.size();
    long each = out.bytes(0);
    int position = Math.floorMod(schedule.rank() - root, size);
    int toParent = Integer.lowestOneBit(position);
    int held = position == 0 ? size : Math.min(toParent, size - position);
    long subtree = schedule.scratch(held * each);
    schedule.copy(in, subtree, each);
    for (int distance = 1; distance < held; distance *= 2) {
      long bytes = Math.min(distance, held - distance) * each;
      schedule.receive(schedule.rankAt(distance), subtree + distance * each, bytes);
    }
    schedule.await();
    if (position == 0) {
      schedule.copy(subtree, out.at(root), (size - root) * each);
      schedule.copy(subtree + (size - root) * each, out.at(0), root * each);
    } else {
      schedule.send(schedule.rankAt(-toParent), subtree, held * each);
    }
  }
}

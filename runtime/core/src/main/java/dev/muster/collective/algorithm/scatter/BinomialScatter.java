package dev.muster.collective.algorithm.scatter;

import dev.muster.collective.BlockLayout;
import dev.muster.collective.schedule.Schedule;

/**
 * A scatter in which each rank of a binomial tree passes its subtrees' blocks down. Cost:
 * ceil(log2(p)) * latency + (p - 1) * n * perByte. Best for short blocks on many ranks.
 */
final class BinomialScatter {
  private BinomialScatter() {}

  static void write(Schedule schedule, BlockLayout in, long out, int root) {
    int size = schedule.size();
    long each = in.bytes(0);
    int position = Math.floorMod(schedule.rank() - root, size);
    int toParent = Integer.lowestOneBit(position);
    int held = position == 0 ? size : Math.min(toParent, size - position);
    long subtree = schedule.scratch(held * each);
    if (position == 0) {
      schedule.copy(in.at(root), subtree, (size - root) * each);
      schedule.copy(in.at(0), subtree + (size - root) * each, root * each);
    } else {
      schedule.receive(schedule.rankAt(-toParent), subtree, held * each);
      schedule.await();
    }
    for (int distance = Integer.highestOneBit(held - 1); distance > 0; distance /= 2) {
      long bytes = Math.min(distance, held - distance) * each;
      schedule.send(schedule.rankAt(distance), subtree + distance * each, bytes);
    }
    schedule.copy(position == 0 ? in.at(root) : subtree, out, each);
  }
}

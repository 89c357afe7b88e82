package dev.muster.collective.algorithm.broadcast;

import dev.muster.collective.BlockLayout;
import dev.muster.collective.algorithm.scatter.LinearScatter;
import dev.muster.collective.schedule.Schedule;

/**
 * A broadcast in which the root scatters the vector, and the pieces then go round a ring. Cost: p *
 * latency + about 2 * n * perByte. Best for long vectors on many ranks.
 */
final class ScatteredBroadcast {
  private ScatteredBroadcast() {}

  static void write(Schedule schedule, long at, long bytes, int root) {
    int rank = schedule.rank();
    BlockLayout pieces = BlockLayout.split(at, bytes, 1, schedule.size());
    LinearScatter.write(schedule, pieces, pieces.at(rank), pieces.bytes(rank), root);
    schedule.await();
    // The root has every piece, and its buffer may be read-only, so nothing is sent to it.
    for (int round = 0; round < schedule.size() - 1; round++) {
      int out = schedule.rankAt(-round);
      int in = schedule.rankAt(-round - 1);
      if (schedule.rankAt(1) != root) {
        schedule.send(schedule.rankAt(1), pieces.at(out), pieces.bytes(out));
      }
      if (rank != root) {
        schedule.receive(schedule.rankAt(-1), pieces.at(in), pieces.bytes(in));
      }
      schedule.await();
    }
  }
}

package dev.muster.collective.algorithm.allgather;

import dev.muster.collective.BlockLayout;
import dev.muster.collective.CollectiveKind;
import dev.muster.collective.schedule.Schedule;
import dev.muster.collective.selection.Algorithm;

/** Writes the schedule of an all-gather, by the algorithm that the tuning table chooses. */
public final class AllGatherAlgorithms {
  private AllGatherAlgorithms() {}

  public static void write(Schedule schedule, long in, BlockLayout out) {
    Algorithm algorithm = schedule.choose(CollectiveKind.ALL_GATHER, out.total());
    // Ranks may lay their blocks out differently, and an algorithm that sends runs of blocks needs
    // them packed.
    boolean staged = algorithm != Algorithm.RING_ALL_GATHER && !out.isPacked();
    BlockLayout blocks = staged ? out.packedAt(schedule.scratch(out.total())) : out;
    schedule.copy(in, blocks.at(schedule.rank()), blocks.bytes(schedule.rank()));
    switch (algorithm) {
      case RING_ALL_GATHER -> RingAllGather.write(schedule, blocks);
      case TWO_LEVEL_ALL_GATHER -> TwoLevelAllGather.write(schedule, blocks);
      default -> BruckAllGather.write(schedule, blocks);
    }
    if (staged) {
      schedule.await();
      for (int rank = 0; rank < schedule.size(); rank++) {
        schedule.copy(blocks.at(rank), out.at(rank), out.bytes(rank));
      }
    }
  }
}

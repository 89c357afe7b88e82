package dev.muster.collective.algorithm;

import dev.muster.collective.BlockLayout;
import dev.muster.collective.schedule.Schedule;

/**
 * The neighbourhood collectives, which send one message to and from each neighbour, all at once.
 * Cost: latency + degree * (overhead + n * perByte).
 */
public final class NeighbourExchange {
  private NeighbourExchange() {}

  /**
   * Writes the schedule. A negative rank stands for a missing neighbour, whose block is left alone.
   *
   * @param opposed whether neighbours come in pairs of opposite directions, as in a grid: what one
   *     sends forward, the other receives from behind, even if it is the neighbour on both sides
   */
  public static void write(
      Schedule schedule,
      int[] destinations,
      BlockLayout in,
      int[] sources,
      BlockLayout out,
      boolean opposed) {
    for (int i = 0; i < sources.length; i++) {
      int block = opposed ? i ^ 1 : i;
      if (sources[block] >= 0) {
        schedule.receive(sources[block], out.at(block), out.bytes(block));
      }
    }
    for (int block = 0; block < destinations.length; block++) {
      if (destinations[block] >= 0) {
        schedule.send(destinations[block], in.at(block), in.bytes(block));
      }
    }
  }
}

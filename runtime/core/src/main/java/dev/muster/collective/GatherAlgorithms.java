package dev.muster.collective;

/** Writes the schedule of a gather, by the algorithm that the tuning table chooses. */
public final class GatherAlgorithms {
  private GatherAlgorithms() {}

  /** With uneven blocks, only the root knows their sizes, so nobody else can pass them on. */
  public static void write(Schedule schedule, long in, long bytes, Blocks out, int root) {
    if (out.isEven()
        && schedule.choose(Collective.GATHER, out.total()) == Algorithm.BINOMIAL_GATHER) {
      BinomialGather.write(schedule, in, out, root);
    } else {
      LinearGather.write(schedule, in, bytes, out, root);
    }
  }
}

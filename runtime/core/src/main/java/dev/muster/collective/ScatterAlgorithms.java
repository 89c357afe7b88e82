package dev.muster.collective;

/** Writes the schedule of a scatter, by the algorithm that the tuning table chooses. */
public final class ScatterAlgorithms {
  private ScatterAlgorithms() {}

  /** With uneven blocks, only the root knows their sizes, so nobody else can pass them on. */
  public static void write(Schedule schedule, Blocks in, long out, long bytes, int root) {
    if (in.isEven()
        && schedule.choose(Collective.SCATTER, in.total()) == Algorithm.BINOMIAL_SCATTER) {
      BinomialScatter.write(schedule, in, out, root);
    } else {
      LinearScatter.write(schedule, in, out, bytes, root);
    }
  }
}

package dev.muster.bench.tune;

import static java.util.Objects.requireNonNull;

import dev.muster.bench.Medians;
import dev.muster.collective.selection.Algorithm;
import dev.muster.collective.selection.TuningTable;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/**
 * Turns one collective's timings into rows of a tuning table. The sizes must grow fourfold from one
 * timing to the next.
 */
final class FastestAlgorithms {
  /**
   * An algorithm must take at most this fraction of the default's time. A smaller gain may be
   * noise.
   */
  private static final double MARGIN = 0.9;

  private final int ranks;
  private final List<TuningTable.Row> rows = new ArrayList<>();
  private long covered = -1;

  FastestAlgorithms(int ranks) {
    this.ranks = ranks;
  }

  /** Adds the timings at one size, which stand for all sizes up to twice that. */
  void add(long bytesPerRank, Algorithm byDefault, Map<Algorithm, List<Double>> times) {
    List<Double> defaultTimes = requireNonNull(times.get(byDefault));
    Algorithm best = byDefault;
    double bestRatio = MARGIN;
    for (Map.Entry<Algorithm, List<Double>> candidate : times.entrySet()) {
      double ratio = Medians.ofRatios(candidate.getValue(), defaultTimes);
      if (ratio < bestRatio) {
        best = candidate.getKey();
        bestRatio = ratio;
      }
    }
    if (best != byDefault) {
      boolean continues =
          !rows.isEmpty()
              && rows.getLast().algorithm() == best
              && rows.getLast().maxBytes() == covered;
      long least = continues ? rows.removeLast().minBytes() : covered + 1;
      rows.add(new TuningTable.Row(best, ranks / 2 + 1, 2 * ranks - 1, least, 2 * bytesPerRank));
    }
    covered = 2 * bytesPerRank;
  }

  List<TuningTable.Row> rows() {
    return rows;
  }
}

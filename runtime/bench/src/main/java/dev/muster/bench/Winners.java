package dev.muster.bench;

import static java.util.Objects.requireNonNull;

import dev.muster.collective.selection.Algorithm;
import dev.muster.collective.selection.TuningTable;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;

/** Turns one collective's times, at shares that grow fourfold, into rows of a table. */
final class Winners {
  /** Less of a gain than this may be noise. */
  private static final double MARGIN = 0.9;

  private final int ranks;
  private final List<TuningTable.Row> rows = new ArrayList<>();
  private long covered = -1;

  Winners(int ranks) {
    this.ranks = ranks;
  }

  /** A measurement stands for the shares up to twice its own. Another must win most turns. */
  void add(long share, Algorithm usual, Map<Algorithm, List<Double>> times) {
    List<Double> toBeat = requireNonNull(times.get(usual));
    Algorithm best = usual;
    double bestRatio = MARGIN;
    for (Map.Entry<Algorithm, List<Double>> rival : times.entrySet()) {
      double ratio =
          Standings.median(
              IntStream.range(0, toBeat.size())
                  .mapToObj(turn -> rival.getValue().get(turn) / toBeat.get(turn))
                  .toList());
      if (ratio < bestRatio) {
        best = rival.getKey();
        bestRatio = ratio;
      }
    }
    if (best != usual) {
      boolean continues =
          !rows.isEmpty()
              && rows.getLast().algorithm() == best
              && rows.getLast().maxBytes() == covered;
      long least = continues ? rows.removeLast().minBytes() : covered + 1;
      rows.add(new TuningTable.Row(best, ranks / 2 + 1, 2 * ranks - 1, least, 2 * share));
    }
    covered = 2 * share;
  }

  List<TuningTable.Row> rows() {
    return rows;
  }
}

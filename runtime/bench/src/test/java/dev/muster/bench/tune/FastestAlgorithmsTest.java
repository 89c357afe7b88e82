package dev.muster.bench.tune;

import static org.assertj.core.api.Assertions.assertThat;

import dev.muster.collective.selection.Algorithm;
import dev.muster.collective.selection.TuningTable;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

class FastestAlgorithmsTest {
  private static final Algorithm DEFAULT = Algorithm.RECURSIVE_DOUBLING_ALL_REDUCE;
  private static final Algorithm OTHER = Algorithm.RING_ALL_REDUCE;

  @Test
  void onlyClearWinsBecomeRowsAndNeighboursJoin() {
    FastestAlgorithms fastest = new FastestAlgorithms(8);
    long bytesPerRank = 8;
    for (double ratio : new double[] {2, 0.5, 0.6, 0.95, 0.5}) {
      fastest.add(
          bytesPerRank,
          DEFAULT,
          Map.of(DEFAULT, List.of(1.0, 1.0, 1.0), OTHER, List.of(ratio, 0.1, ratio)));
      bytesPerRank *= 4;
    }

    assertThat(fastest.rows())
        .containsExactly(
            new TuningTable.Row(OTHER, 5, 15, 17, 256),
            new TuningTable.Row(OTHER, 5, 15, 1025, 4096));
  }
}

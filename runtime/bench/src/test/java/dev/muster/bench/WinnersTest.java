package dev.muster.bench;

import static org.assertj.core.api.Assertions.assertThat;

import dev.muster.collective.selection.Algorithm;
import dev.muster.collective.selection.TuningTable;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

class WinnersTest {
  private static final Algorithm USUAL = Algorithm.RECURSIVE_DOUBLING_ALL_REDUCE;
  private static final Algorithm OTHER = Algorithm.RING_ALL_REDUCE;

  @Test
  void onlyClearWinsBecomeRowsAndNeighboursJoin() {
    Winners winners = new Winners(8);
    long share = 8;
    for (double ratio : new double[] {2, 0.5, 0.6, 0.95, 0.5}) {
      winners.add(
          share, USUAL, Map.of(USUAL, List.of(1.0, 1.0, 1.0), OTHER, List.of(ratio, 0.1, ratio)));
      share *= 4;
    }

    assertThat(winners.rows())
        .containsExactly(
            new TuningTable.Row(OTHER, 5, 15, 17, 256),
            new TuningTable.Row(OTHER, 5, 15, 1025, 4096));
  }
}

package dev.muster.bench.compare;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;

class ComparisonTableTest {
  /** In its second turn the machine is ten times slower for all. */
  @Test
  void ratioIsToTheFastestPeerInTheSameTurn() {
    List<String> lines = new ArrayList<>();
    for (int bytes = 1; bytes <= 4; bytes++) {
      for (int slowdown : new int[] {1, 10, 1}) {
        lines.add("muster stream " + bytes + " " + slowdown * (bytes == 4 ? 32 : 2));
        lines.add("fast stream " + bytes + " " + slowdown * 2);
        lines.add("slow stream " + bytes + " " + slowdown * 5);
      }
    }
    lines.addAll(List.of("muster cold 8 900", "fast cold 8 3", "slow cold 8 1"));

    assertThat(new ComparisonTable(lines).table())
        .containsSubsequence(
            "| Benchmark | Bytes | muster | fast | slow | Ratio, muster |",
            "| stream | 1 | 2.00 | 2.00 | 5.00 | 1.00 |",
            "| **Geometric mean** |  |  |  |  | **2.00** |",
            "| **Worst row** |  |  |  |  | **16.00** |",
            "| cold | 8 | 900 | 3.00 | 1.00 | 900.00 |");
  }
}

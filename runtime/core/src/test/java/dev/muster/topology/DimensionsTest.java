package dev.muster.topology;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Arrays;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class DimensionsTest {
  /** The expected grids are those of MPICH 5. */
  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "5040 | 3 | [21, 16, 15]",
        "6240 | 3 | [26, 16, 15]",
        "7488 | 3 | [26, 18, 16]",
        "20 | 4 | [5, 2, 2, 1]",
        "1 | 2 | [1, 1]"
      })
  void gridIsMpichs(int nodes, int count, String expected) {
    int[] dims = new int[count];

    Dimensions.fill(nodes, dims);

    assertThat(Arrays.toString(dims)).isEqualTo(expected);
  }

  @ParameterizedTest
  @CsvSource({"2147483647", "2095133040", "1073741824", "1396755360"})
  void largestNumbersGiveOrderedFactors(int nodes) {
    for (int count = 1; count <= 32; count++) {
      int[] dims = new int[count];

      Dimensions.fill(nodes, dims);

      assertThat(Arrays.stream(dims).asLongStream().reduce(1, Math::multiplyExact))
          .isEqualTo(nodes);
      assertThat(dims).isSortedAccordingTo((a, b) -> Integer.compare(b, a));
    }
  }
}

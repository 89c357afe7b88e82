package dev.muster.abi.constant;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Random;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class PermutationTest {
  @Test
  void mapsEachPairAndEveryOtherValueComesBack() {
    Random random = new Random(1);
    for (int count = 0; count < 40; count++) {
      int[] from = random.ints(-20, 30).distinct().limit(count).toArray();
      int[] to = random.ints(-20, 30).distinct().limit(count).toArray();
      Permutation permutation =
          Permutation.of(
              IntStream.range(0, count).flatMap(i -> IntStream.of(from[i], to[i])).toArray());
      Permutation inverse = permutation.inverse();

      assertThat(IntStream.of(from).map(permutation::apply).toArray()).isEqualTo(to);
      assertThat(IntStream.range(-40, 40))
          .allMatch(value -> inverse.apply(permutation.apply(value)) == value);
    }
  }

  @Test
  void movesEachBitAndKeepsThoseThatItDoesNotKnow() {
    Permutation modes = Permutation.of(1, 2, 2, 16, 16, 1);

    assertThat(modes.applyToBits(1 | 2 | 64 | Integer.MIN_VALUE))
        .isEqualTo(2 | 16 | 64 | Integer.MIN_VALUE);
  }
}

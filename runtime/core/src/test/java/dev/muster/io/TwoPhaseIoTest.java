package dev.muster.io;

import static org.assertj.core.api.Assertions.assertThat;

import dev.muster.io.TwoPhaseIo.Plan;
import org.junit.jupiter.api.Test;

class TwoPhaseIoTest {
  private static final long SPAN = 1L << 40;
  private static final int HINTED = 16 << 20;

  @Test
  void smallJobGetsTheWindowThatItAsksFor() {
    assertThat(Plan.of(SPAN, 8, 2, HINTED)).isEqualTo(new Plan(2, HINTED));
  }

  @Test
  void aggregatorHasRoomForItsWindowOnceForEachRank() {
    for (int ranks : new int[] {128, 1000, 100_000}) {
      assertThat((long) Plan.of(SPAN, ranks, 1, HINTED).windowBytes() * ranks)
          .isBetween(1L, 1L << 30);
    }
  }
}

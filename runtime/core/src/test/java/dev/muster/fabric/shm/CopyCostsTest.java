package dev.muster.fabric.shm;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class CopyCostsTest {
  private final CopyCosts costs = new CopyCosts(10);

  @Test
  void bothWaysAreMeasuredFirst() {
    assertThat(costs.chooseSingleCopy()).isFalse();
    costs.copiedIntoRing(1000, 1);
    assertThat(costs.chooseSingleCopy()).isTrue();
  }

  @Test
  void quickerWayIsTakenButForOneTrialInTen() {
    costs.copiedIntoRing(1000, 30);
    costs.copiedBetweenProcesses(1000, 90);
    assertThat(singleCopiesIn(100)).isEqualTo(10);
    costs.copiedBetweenProcesses(1000, 50);
    assertThat(singleCopiesIn(100)).isEqualTo(90);
  }

  @Test
  void oneSlowCopyChangesNothingButManyDo() {
    costs.copiedIntoRing(1000, 30);
    costs.copiedBetweenProcesses(1000, 90);
    costs.copiedIntoRing(1000, 3000);
    assertThat(singleCopiesIn(10)).isEqualTo(1);
    for (int i = 0; i < 5; i++) {
      costs.copiedIntoRing(1000, 200);
    }
    assertThat(singleCopiesIn(10)).isEqualTo(9);
  }

  private long singleCopiesIn(int messages) {
    return IntStream.range(0, messages).filter(_ -> costs.chooseSingleCopy()).count();
  }
}

package dev.muster.fabric.verbs.device;

import static org.assertj.core.api.Assertions.assertThat;

import dev.muster.fabric.verbs.datapath.VerbsMessage;
import dev.muster.settings.Settings;
import java.time.Duration;
import java.util.Map;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.LongRange;
import org.junit.jupiter.api.Test;

class PinBudgetTest {
  /** An mlx5 completion is 64 bytes, and its queues are a power of two long. */
  @Property(seed = "1", tries = 300)
  void allThatARankMayPinFitsItsLimit(@ForAll @LongRange(min = 2 << 20, max = 1 << 29) long limit) {
    PinBudget budget = PinBudget.under(limit);
    int requests =
        budget.receiveSlots() + budget.sendSlots() + budget.chunks() + budget.userRegions();
    long sharedQueues = 2 * 64 * (requests + 2L * budget.connections() + budget.receiveSlots());

    assertThat(
            budget.bufferBytes()
                + PathCheckLayout.bytes(budget.connections())
                + (long) budget.connections() * PinBudget.CONNECTION_BYTES
                + (long) budget.userRegions() * (budget.userRegionBytes() + PinBudget.PAGE)
                + sharedQueues)
        .isLessThan(limit);
    assertThat(budget.sendSlots()).isGreaterThanOrEqualTo(16);
    assertThat(budget.chunks()).isGreaterThanOrEqualTo(VerbsMessage.MAX_PIECES);
  }

  @Test
  void budgetsAreThoseOfTheManual() {
    assertThat(PinBudget.under(2 << 20))
        .extracting(PinBudget::bufferBytes, PinBudget::connections)
        .containsExactly(768L << 10, 96);
    assertThat(PinBudget.under(8 << 20))
        .extracting(
            PinBudget::bufferBytes,
            PinBudget::connections,
            PinBudget::userRegions,
            PinBudget::userRegionBytes)
        .containsExactly(3L << 20, 384, 4, 256 << 10);
    assertThat(PinBudget.under(Long.MAX_VALUE))
        .extracting(
            PinBudget::bufferBytes,
            PinBudget::connections,
            PinBudget::userRegions,
            PinBudget::userRegionBytes)
        .containsExactly(12L << 20, 12288, 8, 4 << 20);
  }

  @Test
  void byDefaultALinkIsGivenUpAfterEightTriesOfASecond() {
    assertThat(4096L << QueuePair.timeout(Duration.ofSeconds(20))).isEqualTo(1_073_741_824L);
  }

  @Test
  void linkThatMayNotFallBackIsStillTriedAtTheHostTimeout() {
    Settings required = Settings.from(Map.of("MUSTER_FABRICS", "shm,verbs"));
    assertThat(Duration.ofNanos(6 * (4096L << QueuePair.timeout(required))).toSeconds())
        .isBetween(120L, 240L);
    assertThat(4096L << QueuePair.timeout(Settings.from(Map.of()))).isEqualTo(1_073_741_824L);
  }
}

package dev.muster.fabric.shm;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayDeque;
import java.util.Random;
import org.junit.jupiter.api.Test;

class InboxTest {
  @Test
  void inboxesOf128RanksFitInAPodsDefaultSharedMemory() {
    long free = 64 << 20;
    assertThat(128 * InboxPlan.of(free, 128).bytes()).isLessThan(free);
  }

  @Test
  void smallestInboxIsWhatTheAdviceForAFullTmpfsAsksFor() {
    assertThat(InboxPlan.of(0, 2).bytes()).isBetween(64L << 10, 68L << 10);
  }

  @Test
  void privateRingsNeverTakeAHostsRanksPastAQuarterOfTheFreeSpace() {
    for (long free = 1 << 20; free < 1L << 40; free += free / 3) {
      for (int ranks = 1; ranks <= 512; ranks++) {
        InboxPlan plan = InboxPlan.of(free, ranks);
        assertThat(plan.privateRings()).isLessThan(ranks);
        if (plan.privateRings() > 0) {
          assertThat(ranks * plan.bytes()).isLessThanOrEqualTo(free / 4);
        }
      }
    }
  }

  @Test
  void sixRanksHaveAPrivateRingForEveryPairInAPodsDefaultSharedMemory() {
    assertThat(InboxPlan.of(64 << 20, 6).privateRings()).isEqualTo(5);
  }

  @Test
  void fragmentsInFlightNeverOverlapWhileBothCountersWrapAround() {
    record Claim(long start, int length, int pooled) {}
    int pool = 16 << 10;
    Random random = new Random(5);
    long head = -300L << 32 | Integer.toUnsignedLong(-2 * pool);
    long tail = head;
    ArrayDeque<Claim> inFlight = new ArrayDeque<>();
    while (RingPosition.slots(tail) < 2000) {
      int length = random.nextBoolean() ? random.nextInt(120) : random.nextInt(pool / 4 + 1);
      int pooled = RingLayout.pooled(length, false);
      if (RingPosition.fits(head, RingPosition.after(tail, pooled, pool), pool)) {
        long start = RingPosition.payload(tail, pooled, pool);
        assertThat(start + length).isLessThanOrEqualTo(RingLayout.POOL + pool);
        assertThat(inFlight)
            .noneMatch(
                other -> other.start() < start + length && start < other.start() + other.length());
        inFlight.addLast(new Claim(start, length, pooled));
        tail = RingPosition.after(tail, pooled, pool);
      } else {
        Claim oldest = inFlight.removeFirst();
        assertThat(RingPosition.payload(head, oldest.pooled(), pool)).isEqualTo(oldest.start());
        head = RingPosition.after(head, oldest.pooled(), pool);
      }
    }
  }
}

package dev.muster.rank;

import static org.assertj.core.api.Assertions.assertThat;

import dev.muster.testing.TestJob;
import dev.muster.testing.TestJob.Layout;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicBoolean;
import org.junit.jupiter.api.Test;

class AwaitOtherHostsTest {
  @Test
  void firstCallWaitsForTheOtherHostAndLaterOnesDoNot() {
    CompletableFuture<Thread> early = new CompletableFuture<>();
    AtomicBoolean lateRankIsReady = new AtomicBoolean();
    new TestJob(2, Layout.TCP)
        .run(
            rank -> {
              if (rank.world().rank() == 0) {
                early.complete(Thread.currentThread());
                rank.awaitOtherHosts();
                assertThat(lateRankIsReady).isTrue();
                rank.awaitOtherHosts();
              } else {
                while (early.get().getState() == Thread.State.RUNNABLE) {
                  Thread.sleep(1);
                }
                lateRankIsReady.set(true);
                rank.awaitOtherHosts();
              }
            });
  }

  @Test
  void jobOnOneHostPassesNoBarrier() {
    new TestJob(2, Layout.SHM)
        .run(
            rank -> {
              if (rank.world().rank() == 0) {
                rank.awaitOtherHosts();
              }
            });
  }
}

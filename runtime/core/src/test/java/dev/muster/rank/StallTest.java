package dev.muster.rank;

import static dev.muster.datatype.Primitive.BYTE;
import static org.assertj.core.api.Assertions.assertThat;

import dev.muster.communicator.CommunicatorConstructors;
import dev.muster.diagnosis.AwaitedMessage;
import dev.muster.diagnosis.RankEvent;
import dev.muster.diagnosis.RankEvent.Activity;
import dev.muster.engine.operation.Operation;
import dev.muster.pointtopoint.PointToPoint;
import dev.muster.testing.ReceiveStatus;
import dev.muster.testing.TestAgent;
import dev.muster.testing.TestJob;
import dev.muster.testing.TestJob.Layout;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CountDownLatch;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

class StallTest {
  private static Activity onceWaiting(TestAgent agent, int messages) throws InterruptedException {
    Activity activity;
    do {
      activity = agent.ask();
    } while (activity.awaited().size() != messages);
    return activity;
  }

  private static void awaitStall(TestAgent agent, int tag) throws InterruptedException {
    Activity stalled;
    do {
      stalled = agent.next(RankEvent.Stalled.class).activity();
    } while (stalled.awaited().getFirst().tag() != tag);
  }

  @ParameterizedTest
  @EnumSource(names = {"SHM", "TCP"})
  void stallIsReportedWithItsPeerAndTagAndTheJobGoesOn(Layout layout) {
    TestJob job = new TestJob(2, layout).set("MUSTER_STALL_REPORT", "1");
    job.run(
        rank -> {
          PointToPoint world = rank.world().pointToPoint();
          if (rank.world().rank() == 0) {
            world.receive(null, 0, BYTE, 1, 7, ReceiveStatus::new);
          } else {
            Activity stalled = job.agents.get(0).next(RankEvent.Stalled.class).activity();
            assertThat(stalled.awaited()).containsExactly(new AwaitedMessage(false, 1, 7));
            assertThat(stalled.seconds()).isPositive();
            world.send(null, 0, BYTE, 0, 7, false);
            job.agents.get(0).next(RankEvent.Resumed.class);
          }
        });
  }

  @Test
  @Tag("slow")
  void resumptionIsReportedThoughTheRankHasStalledAgainBeforeTheNextCheck() {
    TestJob job = new TestJob(2, Layout.SHM).set(0, "MUSTER_STALL_REPORT", "1");
    TestAgent agent = job.agents.get(0);
    CompletableFuture<Void> stalledAgain = new CompletableFuture<>();
    agent.afterStall =
        stall -> {
          if (stall.awaited().getFirst().tag() == 7) {
            stalledAgain.join();
          }
        };
    job.run(
        rank -> {
          PointToPoint world = rank.world().pointToPoint();
          if (rank.world().rank() == 0) {
            world.receive(null, 0, BYTE, 1, 7, ReceiveStatus::new);
            world.receive(null, 0, BYTE, 1, 8, ReceiveStatus::new);
          } else {
            awaitStall(agent, 7);
            world.send(null, 0, BYTE, 0, 7, false);
            Activity second;
            do {
              second = onceWaiting(agent, 1);
            } while (second.awaited().getFirst().tag() != 8 || second.seconds() < 1);
            stalledAgain.complete(null);
            agent.next(RankEvent.Resumed.class);
            awaitStall(agent, 8);
            world.send(null, 0, BYTE, 0, 8, false);
          }
        });
  }

  @Test
  void peersAreNamedByTheirRanksInTheWorld() {
    TestJob job = new TestJob(3, Layout.SHM);
    CountDownLatch split = new CountDownLatch(1);
    job.run(
        rank -> {
          int self = rank.world().rank();
          PointToPoint reversed =
              CommunicatorConstructors.split(rank.world(), 0, -self).pointToPoint();
          if (self == 0) {
            split.countDown();
            Operation[] transfers = {
              reversed.startSend(null, 0, BYTE, 0, 3, true),
              null,
              reversed.startReceive(null, 0, BYTE, PointToPoint.ANY_SOURCE, PointToPoint.ANY_TAG)
            };
            rank.requests().firstComplete(transfers, true);
            reversed.probe(0, 5, ReceiveStatus::new);
          } else if (self == 2) {
            split.await();
            assertThat(onceWaiting(job.agents.get(0), 2).awaited())
                .containsExactly(
                    new AwaitedMessage(true, 2, 3),
                    new AwaitedMessage(false, AwaitedMessage.ANY, AwaitedMessage.ANY));
            reversed.send(null, 0, BYTE, 2, 4, true);
            assertThat(onceWaiting(job.agents.get(0), 1).awaited())
                .containsExactly(new AwaitedMessage(false, 2, 5));
            reversed.send(null, 0, BYTE, 2, 5, false);
          }
        });
  }

  @Test
  void ranksInOneCollectiveShareItsNumberAndOneThatComputesGivesItsLine() {
    TestJob job = new TestJob(3, Layout.MIXED);
    CountDownLatch computing = new CountDownLatch(1);
    CountDownLatch asked = new CountDownLatch(1);
    Activity[] seen = new Activity[3];
    Thread.startVirtualThread(
        () -> {
          try {
            computing.await();
            do { // It may wait for rank 1 first.
              seen[0] = onceWaiting(job.agents.get(0), 1);
            } while (seen[0].awaited().getFirst().rank() != 2);
            seen[1] = onceWaiting(job.agents.get(1), 1);
            seen[2] = job.agents.get(2).ask();
          } catch (InterruptedException e) {
            throw new AssertionError(e);
          }
          asked.countDown();
        });
    job.run(
        rank -> {
          if (rank.world().rank() == 2) {
            computing.countDown();
            asked.await();
          }
          rank.world().collectives().barrier();
        });
    assertThat(seen[0].collective()).isNotNegative().isEqualTo(seen[1].collective());
    assertThat(seen[0].awaited()).containsExactly(new AwaitedMessage(false, 2, AwaitedMessage.ANY));
    assertThat(seen[2].awaited()).isEmpty();
    assertThat(seen[2].site().source()).contains("StallTest.java:");
  }

  @Test
  void eachFabricIsReportedOnce() {
    TestJob job = new TestJob(4, Layout.MIXED);
    job.run(rank -> rank.world().collectives().barrier());
    assertThat(job.agents.getFirst().events)
        .containsExactlyInAnyOrder(new RankEvent.Uses("shm"), new RankEvent.Uses("tcp"));
  }
}

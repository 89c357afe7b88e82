package dev.muster.fabric.shm;

import static dev.muster.datatype.Primitive.BYTE;
import static dev.muster.testing.Storage.contents;
import static dev.muster.testing.Storage.noise;
import static org.junit.jupiter.api.Assertions.assertArrayEquals;

import dev.muster.engine.operation.Operation;
import dev.muster.memory.Memory;
import dev.muster.pointtopoint.PointToPoint;
import dev.muster.rank.Rank;
import dev.muster.testing.ReceiveStatus;
import dev.muster.testing.Storage;
import dev.muster.testing.TestJob;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;

class ShmJobsTest {
  private static final int[] SIZES = {8, 105, 9000, 30_000, 100_000};

  @Test
  void sendersWithAPrivateRingAndThoseThatShareOneAllGetThrough() {
    int ranks = InboxPlan.of(Long.MAX_VALUE, 100).privateRings() + 4;
    new TestJob(ranks, TestJob.Layout.SHM).run(ShmJobsTest::allSendToAll);
  }

  @Test
  void ranksMayDifferOnSingleCopies() {
    new TestJob(4, TestJob.Layout.SHM)
        .set(1, "MUSTER_SINGLE_COPY", "0")
        .set(2, "MUSTER_SINGLE_COPY", "0")
        .run(ShmJobsTest::allSendToAll);
  }

  private static void allSendToAll(Rank rank) {
    PointToPoint world = rank.world().pointToPoint();
    int ranks = rank.world().size();
    List<Operation> sends = new ArrayList<>();
    for (int size : SIZES) {
      Memory message = Storage.DIRECT.holding(noise(size, rank.world().rank()));
      for (int peer = 0; peer < ranks; peer++) {
        sends.add(world.startSend(message, size, BYTE, peer, 0, false));
      }
    }
    for (int size : SIZES) {
      Memory buffer = Storage.DIRECT.empty(size);
      for (int peer = 0; peer < ranks; peer++) {
        world.receive(buffer, size, BYTE, peer, 0, ReceiveStatus::new);
        assertArrayEquals(noise(size, peer), contents(buffer));
      }
    }
    sends.forEach(rank.requests()::await);
  }
}

package dev.muster.engine.protocol;

import static dev.muster.testing.Storage.contents;
import static dev.muster.testing.Storage.noise;
import static org.assertj.core.api.Assertions.assertThat;

import dev.muster.engine.matching.Envelope;
import dev.muster.fabric.Doorbell;
import dev.muster.fabric.Fabric;
import dev.muster.fabric.InProcessLink;
import dev.muster.fabric.SingleJobRouter;
import dev.muster.memory.Cursor;
import dev.muster.memory.Memory;
import dev.muster.testing.Storage;
import java.util.ArrayDeque;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Two ranks on one thread, joined by links that are often full and whose copies may fail. */
class SingleCopyRendezvousTest {
  private static final int LENGTH = 1001;
  private static final int MESSAGES = 3;
  private static final long CREDIT = 1 << 20;

  @ParameterizedTest
  @CsvSource({
    "DIRECT, DIRECT, true, true, 0",
    "DIRECT, DIRECT, false, true, 1",
    "DIRECT, DIRECT, true, false, 1",
    "DIRECT, DIRECT, false, false, 1",
    "HEAP, DIRECT, true, true, 1",
    "DIRECT, HEAP, true, true, 1"
  })
  void messageIsWholeWhenItsRequestsEndAndGoesAsDataOnlyIfAHalfCannotBeCopied(
      Storage from, Storage to, boolean pushes, boolean pulls, int timesAsData) {
    for (int seed = 0; seed < 200; seed++) {
      Random random = new Random(seed);
      TestRank sender = new TestRank(0, pushes, random);
      TestRank receiver = new TestRank(1, pulls, random);
      sender.join(receiver);
      receiver.join(sender);
      Memory[] messages = new Memory[MESSAGES];
      Memory[] buffers = new Memory[MESSAGES];
      Transfer[] sends = new Transfer[MESSAGES];
      Transfer[] receives = new Transfer[MESSAGES];
      for (int i = 0; i < MESSAGES; i++) {
        messages[i] = from.holding(noise(LENGTH, i));
        buffers[i] = to.empty(LENGTH);
        sends[i] = sender.protocol.send(1, Envelope.of(0, i), 0, messages[i], 0, LENGTH, false);
        receives[i] = receiver.protocol.receive(0, Envelope.of(0, i), 0, buffers[i], 0, LENGTH);
      }
      for (int step = 0; step < 300; step++) {
        (random.nextBoolean() ? sender : receiver).step();
        for (int i = 0; i < MESSAGES; i++) {
          if (sends[i].isMet()) {
            Memory.copy(Storage.HEAP.empty(LENGTH), 0, messages[i], 0, LENGTH);
          }
          if (receives[i].isMet() && buffers[i] != null) {
            assertThat(contents(buffers[i])).as("seed " + seed).isEqualTo(noise(LENGTH, i));
            buffers[i] = null;
          }
        }
      }
      assertThat(sends).allMatch(Transfer::isMet);
      assertThat(receives).allMatch(Transfer::isMet);
      assertThat(sender.payloadBytes).isEqualTo((long) timesAsData * MESSAGES * LENGTH);
    }
  }

  private static final class TestRank extends SingleJobRouter implements InProcessLink {
    final Protocol protocol;
    long payloadBytes;
    private final int rank;
    private final boolean copies;
    private final Random random;
    private final ArrayDeque<Runnable> incoming = new ArrayDeque<>();
    private TestRank other;

    TestRank(int rank, boolean copies, Random random) {
      this.rank = rank;
      this.copies = copies;
      this.random = random;
      this.protocol = new Protocol(rank, this, CREDIT);
    }

    /** A rank has a link once it has sent something. */
    void join(TestRank other) {
      this.other = other;
      protocol.send(other.rank, Envelope.of(1, 0), rank, Memory.NONE, 0, 0, false);
    }

    void step() {
      if (!incoming.isEmpty()) {
        incoming.removeFirst().run();
      }
      protocol.flush();
    }

    @Override
    public Outcome send(long word0, long word1, long word2, Cursor payload) {
      if (random.nextInt(3) == 0) {
        return Outcome.BLOCKED;
      }
      long length = payload.length();
      Memory bytes = Storage.HEAP.empty((int) length);
      payload.read(bytes, 0, length);
      payloadBytes += length;
      other.incoming.addLast(
          () -> {
            other.protocol.begin(rank, word0, word1, word2, length).write(bytes, 0, length);
            other.protocol.end(rank);
          });
      return Outcome.SENT;
    }

    @Override
    public int eagerLimit() {
      return 0;
    }

    @Override
    public boolean prefersSingleCopy() {
      return true;
    }

    @Override
    public boolean allowsSingleCopy(long length) {
      return true;
    }

    @Override
    public boolean copyWorks() {
      return copies;
    }

    @Override
    public Route route(int peer) {
      return new Route(this, CREDIT);
    }

    @Override
    public List<Fabric> fabrics() {
      return List.of();
    }

    @Override
    public Doorbell doorbell() {
      throw new AssertionError("nobody waits");
    }
  }
}

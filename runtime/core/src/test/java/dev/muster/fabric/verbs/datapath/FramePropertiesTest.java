package dev.muster.fabric.verbs.datapath;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;

import dev.muster.diagnosis.Diagnosis;
import dev.muster.fabric.FrameSink;
import dev.muster.fabric.Link;
import dev.muster.fabric.LocalDoorbell;
import dev.muster.fabric.verbs.connect.FabricEvents;
import dev.muster.fabric.verbs.device.PinBudget;
import dev.muster.fabric.verbs.failure.FallbackPolicy;
import dev.muster.memory.Cursor;
import dev.muster.memory.Memory;
import dev.muster.testing.Storage;
import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.ShrinkingMode;

/** Three ranks send all to all over {@link ModelAdapter}s, in an order that the seed decides. */
class FramePropertiesTest {
  private static final int RANKS = 3;
  private static final int FRAMES = 10;
  private static final int MAX_STEPS = 2_000_000;
  private static final int[] SIZES = {0, 1, 8160, 8161, 65536, 65537, 262144, 600_000, 1_300_000};
  private static final MemorySegment NOISE = MemorySegment.ofArray(Storage.noise(1_400_000, 1));

  @Property(seed = "1", tries = 30, shrinking = ShrinkingMode.OFF)
  void framesArriveWholeAndInOrderAndNothingStaysPinned(@ForAll long seed) {
    List<ModelRank> ranks = run(seed, 0);
    assertThat(ranks).allMatch(rank -> !rank.fabric.hasFallenBack((rank.rank + 1) % RANKS));
  }

  @Property(seed = "1", tries = 200, shrinking = ShrinkingMode.OFF)
  void framesArriveWholeAndInOrderWheneverALinkIsLost(@ForAll long seed) {
    List<ModelRank> ranks = run(seed, 2);
    assertThat(ranks).anyMatch(rank -> rank.fabric.hasFallenBack((rank.rank + 1) % RANKS));
  }

  private static List<ModelRank> run(long seed, int cuts) {
    Random random = new Random(seed);
    List<ModelAdapter> adapters = new ArrayList<>();
    List<ModelFallback> fallbacks = new ArrayList<>();
    List<ModelRank> ranks = new ArrayList<>();
    try (Arena arena = Arena.ofConfined()) {
      for (int rank = 0; rank < RANKS; rank++) {
        ranks.add(
            new ModelRank(ranks, adapters, new ModelFallback(fallbacks, random), arena, random));
      }
      int cutAt = random.nextInt(600);
      for (int step = 0; cuts > 0 || !ranks.stream().allMatch(ModelRank::isDone); step++) {
        assertThat(step).as("the ranks hang").isLessThan(MAX_STEPS);
        if (cuts > 0 && step == cutAt) {
          int one = random.nextInt(RANKS);
          int other = (one + 1) % RANKS;
          adapters.get(one).cut.add(other);
          adapters.get(other).cut.add(one);
          ranks.get(one).queue(other);
          cutAt += 1 + random.nextInt(1500);
          cuts--;
        }
        adapters.get(random.nextInt(RANKS)).work();
        ranks.get(random.nextInt(RANKS)).step();
      }
    }
    for (ModelRank rank : ranks) {
      assertThat(adapters.get(rank.rank).userRegions).isEmpty();
      assertThat(rank.buffers.userRegionsLeft).isEqualTo(rank.buffers.budget.userRegions());
      assertThat(drain(rank.buffers.sendSlots)).isEqualTo(rank.buffers.budget.sendSlots());
      assertThat(drain(rank.buffers.outgoingChunks)).isEqualTo(rank.buffers.budget.chunks());
      assertThat(drain(rank.buffers.incomingChunks)).isEqualTo(rank.buffers.budget.chunks());
    }
    return ranks;
  }

  private static int drain(RegisteredBuffers.Pool pool) {
    int free = 0;
    for (; !pool.isEmpty(); pool.take()) {
      free++;
    }
    return free;
  }

  /** A frame's payload is the noise from {@code from}, in a buffer of its own. */
  private record Frame(long number, int from, MemorySegment buffer, Cursor cursor) {}

  private static final class ModelRank implements FrameSink {
    final int rank;
    final RegisteredBuffers buffers;
    final VerbsFabric fabric;

    private final List<ModelRank> all;
    private final ModelAdapter adapter;
    private final Arena arena;
    private final Random random;
    private final List<ArrayDeque<Frame>> outboxes = new ArrayList<>();
    private final long[] queued = new long[RANKS];
    private final long[] received = new long[RANKS];
    private final Frame[] arriving = new Frame[RANKS];

    ModelRank(
        List<ModelRank> all,
        List<ModelAdapter> adapters,
        FallbackFabric fallback,
        Arena arena,
        Random random) {
      this.rank = all.size();
      this.all = all;
      this.arena = arena;
      this.random = random;
      PinBudget budget =
          PinBudget.under(new long[] {2 << 20, 8 << 20, 16 << 20}[random.nextInt(3)]);
      this.buffers = new RegisteredBuffers(arena.allocate(budget.bufferBytes(), 64), budget);
      FabricEvents fabricEvents = new FabricEvents(new LocalDoorbell());
      this.adapter = new ModelAdapter(adapters, buffers, random);
      FallbackPolicy fallbackPolicy = new FallbackPolicy(false, _ -> {});
      this.fabric =
          new VerbsFabric(rank, buffers, adapter, fabricEvents, fallback, fallbackPolicy, () -> {});
      for (int peer = 0; peer < RANKS; peer++) {
        outboxes.add(new ArrayDeque<>());
        if (peer != rank) {
          fabricEvents.putQueuePair(
              peer,
              new FabricEvents.CheckedQueuePair(peer, error -> new Diagnosis("Lost", error, "")));
          fabricEvents.put(new FabricEvents.Connected(peer));
          for (int i = 0; i < FRAMES; i++) {
            queue(peer);
          }
        }
      }
    }

    private Frame frame(long number, int from, long length) {
      MemorySegment buffer =
          random.nextBoolean()
              ? arena.allocate(length)
              : MemorySegment.ofArray(new byte[(int) length]);
      Cursor cursor = new Cursor();
      cursor.reset(random.nextInt(4) == 0 ? Memory.of(buffer) : Memory.ofOwn(buffer), 0, length);
      return new Frame(number, from, buffer, cursor);
    }

    void queue(int peer) {
      int length = SIZES[random.nextInt(random.nextBoolean() ? SIZES.length : 5)];
      Frame frame = frame(queued[peer]++, random.nextInt(100_000), length);
      frame.buffer.copyFrom(NOISE.asSlice(frame.from, length));
      outboxes.get(peer).add(frame);
    }

    void step() {
      fabric.poll(this);
      for (Frame open : arriving) {
        if (open != null && !open.cursor.staysOpen()) {
          assertFalse(adapter.mayWrite(open.buffer), "memory that may be freed is registered");
        }
      }
      int peer = random.nextInt(RANKS);
      Frame frame = outboxes.get(peer).peek();
      if (frame != null
          && fabric.link(peer).send(frame.number, frame.from, 7, frame.cursor)
              == Link.Outcome.SENT) {
        outboxes.get(peer).remove().buffer.fill((byte) 0); // it is the user's again
      }
    }

    boolean isDone() {
      return all.stream().allMatch(other -> other.received[rank] == queued[other.rank])
          && outboxes.stream().allMatch(ArrayDeque::isEmpty)
          && fabric.isFlushed();
    }

    /** One receive in eight is too short. */
    @Override
    public Cursor begin(int peer, long word0, long word1, long word2, long length) {
      assertEquals(null, arriving[peer]);
      assertEquals(received[peer], word0);
      assertEquals(7, word2);
      arriving[peer] = frame(word0, (int) word1, random.nextInt(8) == 0 ? length / 2 : length);
      return arriving[peer].cursor;
    }

    @Override
    public void end(int peer) {
      Frame frame = arriving[peer];
      assertEquals(0, frame.cursor.remaining());
      assertEquals(-1, frame.buffer.mismatch(NOISE.asSlice(frame.from, frame.buffer.byteSize())));
      arriving[peer] = null;
      received[peer]++;
    }
  }
}

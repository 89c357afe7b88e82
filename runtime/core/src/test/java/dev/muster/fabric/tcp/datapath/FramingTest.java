package dev.muster.fabric.tcp.datapath;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assertions.assertArrayEquals;

import dev.muster.fabric.FrameSink;
import dev.muster.fabric.Link;
import dev.muster.memory.Cursor;
import dev.muster.memory.Memory;
import dev.muster.testing.Storage;
import java.io.IOException;
import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;

/** Frames survive a socket that takes and gives bytes in any pieces. No real socket is used. */
class FramingTest {
  private static final int FRAMES = 12;

  @Property(tries = 40, seed = "20265")
  void twoStreamsThatShareTheStagingArriveIntact(@ForAll long seed) throws IOException {
    Random random = new Random(seed);
    StagingBuffer out = new StagingBuffer();
    StagingBuffer in = new StagingBuffer();
    List<ModelSocket> streams =
        List.of(new ModelSocket(random, out, in), new ModelSocket(random, out, in));
    while (streams.stream().anyMatch(stream -> stream.arrived < FRAMES)) {
      streams.get(random.nextInt(2)).step();
    }
    assertThat(streams).allMatch(stream -> stream.wire.position() == 0);
  }

  @Property(tries = 40, seed = "20266")
  void arenaThatClosesUnderASocketCallLeavesTheStreamInStep(@ForAll long seed) throws IOException {
    ModelSocket stream =
        new ModelSocket(new Random(seed), new StagingBuffer(), new StagingBuffer());
    stream.closesArenas = true;
    while (stream.arrived < FRAMES) {
      stream.step();
    }
    stream.closeArenas();
    assertThat(stream.wire.position()).isZero();
  }

  @Property(tries = 20, seed = "20267")
  void interceptorIsOfferedEveryByteInWholeElements(@ForAll long seed) throws IOException {
    ModelSocket stream =
        new ModelSocket(new Random(seed), new StagingBuffer(), new StagingBuffer());
    stream.intercepts = true;
    while (stream.arrived < FRAMES) {
      stream.step();
    }
    assertThat(stream.intercepted).isZero();
  }

  private static final class ModelSocket implements DataSocket, FrameSink {
    private final Random random;
    private final ByteBuffer wire = ByteBuffer.allocate(200_000);
    private final FrameWriter writer;
    private final FrameReader reader;
    private final List<byte[]> payloads = new ArrayList<>();
    private Cursor sending;
    private Memory receiving;
    private int sent;
    private int arrived;
    private boolean closesArenas;
    private boolean intercepts;
    private long intercepted;
    private final List<Arena> arenas = new ArrayList<>();

    ModelSocket(Random random, StagingBuffer out, StagingBuffer in) {
      this.random = random;
      this.writer = new FrameWriter(this, out);
      this.reader = new FrameReader(4, this, in);
    }

    void step() throws IOException {
      if (sent < FRAMES && random.nextBoolean()) {
        if (sending == null) {
          payloads.add(Storage.noise(random.nextInt(1 << random.nextInt(20)), sent));
          sending =
              cursor(
                  closesArenas
                      ? closedLater(payloads.getLast().length)
                      : storage().holding(payloads.getLast()));
        }
        if (writer.write(sent, -sent, word2(sent), sending, sent % 3 == 0) == Link.Outcome.SENT) {
          sending = null;
          sent++;
        }
      } else {
        reader.read(this);
      }
    }

    private static long word2(int frame) {
      return frame % 2 == 0 ? 0 : Long.MIN_VALUE;
    }

    /** Memory whose arena is closed as some later socket call begins. */
    @SuppressWarnings("MustBeClosedChecker") // by closeArenas()
    private Memory closedLater(long bytes) {
      arenas.add(Arena.ofShared());
      return Memory.of(arenas.getLast().allocate(bytes));
    }

    private void perhapsCloseArenas() {
      if (!arenas.isEmpty() && random.nextInt(4) == 0) {
        closeArenas();
      }
    }

    void closeArenas() {
      arenas.forEach(Arena::close);
      arenas.clear();
    }

    private Storage storage() {
      return random.nextBoolean() ? Storage.HEAP : Storage.DIRECT;
    }

    private static Cursor cursor(Memory memory) {
      Cursor cursor = new Cursor();
      cursor.reset(memory, 0, memory.size());
      return cursor;
    }

    @Override
    public Cursor begin(int peer, long word0, long word1, long word2, long payloadLength) {
      assertThat(new long[] {peer, word0, word1, word2})
          .containsExactly(4, arrived, -arrived, word2(arrived));
      assertThat(reader.isInBurst()).isEqualTo(arrived % 3 == 0);
      receiving = closesArenas ? closedLater(payloadLength) : storage().empty((int) payloadLength);
      Cursor target = cursor(receiving);
      if (intercepts) {
        target.intercept(
            (position, _, _, bytes) -> {
              assertThat(position).isEqualTo(intercepted).matches(at -> at % 32 == 0);
              intercepted = position + bytes == payloadLength ? 0 : position + bytes;
              return false;
            });
      }
      return target;
    }

    @Override
    public void end(int peer) {
      byte[] expected = payloads.get(arrived++);
      if (closesArenas) {
        assertThat(receiving.size()).isEqualTo(expected.length);
      } else {
        assertArrayEquals(expected, Storage.contents(receiving));
      }
    }

    /** As the JDK's channels do, before they move anything. */
    private static void requireOpen(ByteBuffer buffer) {
      if (!MemorySegment.ofBuffer(buffer).scope().isAlive()) {
        throw new IllegalStateException("Already closed");
      }
    }

    private int moveSome(ByteBuffer from, ByteBuffer to) {
      int most = random.nextInt(1 << random.nextInt(19));
      int count = Math.min(most, Math.min(from.remaining(), to.remaining()));
      to.put(from.slice(from.position(), count));
      from.position(from.position() + count);
      return count;
    }

    /** The answer changes within a frame, as it does when another thread makes the progress. */
    @Override
    public boolean canUse(Cursor bytes) {
      return bytes.isDirect() && random.nextInt(4) > 0;
    }

    @Override
    public int read(StagingBuffer staging, int from, int to) {
      return read(staging.range(from, to));
    }

    @Override
    public long read(Cursor target, long most) {
      return read(target.window(most));
    }

    private int read(ByteBuffer target) {
      perhapsCloseArenas();
      requireOpen(target);
      int count = moveSome(wire.flip(), target);
      wire.compact();
      return count;
    }

    @Override
    public int write(StagingBuffer staging, int from, int to) {
      return moveSome(staging.range(from, to), wire);
    }

    @Override
    public long write(StagingBuffer staging, int from, int to, Cursor rest) {
      ByteBuffer payload = rest.window(Long.MAX_VALUE);
      perhapsCloseArenas();
      requireOpen(payload);
      int count = write(staging, from, to);
      return count < to - from ? count : count + moveSome(payload, wire);
    }

    @Override
    public void setNoDelay(boolean on) {}

    @Override
    public void setQuickAck(boolean on) {}
  }
}

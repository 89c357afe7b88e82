package dev.muster.memory;

import static java.lang.foreign.ValueLayout.JAVA_INT;
import static java.lang.foreign.ValueLayout.JAVA_INT_UNALIGNED;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assertions.assertArrayEquals;

import dev.muster.datatype.Primitive;
import dev.muster.datatype.Type;
import dev.muster.datatype.TypeConstructors;
import dev.muster.datatype.packing.PackedData;
import dev.muster.testing.Storage;
import java.io.IOException;
import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.nio.Buffer;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.channels.FileChannel;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Function;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class MemoryTest {
  private static final Type EVEN_INTS = TypeConstructors.vector(4, 1, 2, Primitive.INT).commit();

  private static void elsewhere(Runnable work) {
    CompletableFuture.runAsync(work, task -> Thread.ofPlatform().start(task)).join();
  }

  @Test
  void anotherThreadCopiesTheMemoryOfAConfinedArena() {
    try (Arena arena = Arena.ofConfined()) {
      MemorySegment segment = arena.allocateFrom(JAVA_INT, 0, 1, 2, 3, 4, 5, 6, 7);
      Memory whole = Memory.wrap(segment);
      Memory view = PackedData.forWriting("buffer", whole, 1, EVEN_INTS);
      int[] packed = new int[4];
      elsewhere(
          () -> {
            Memory.copy(view, 0, Memory.wrap(packed), 0, 16);
            Memory.copy(Memory.wrap(packed), 8, whole, 0, 8);
            Cursor cursor = new Cursor();
            cursor.reset(whole, 28, 4);
            cursor.window(4).putInt(-1);
          });
      assertThat(packed).containsExactly(0, 2, 4, 6);
      assertThat(segment.toArray(JAVA_INT)).containsExactly(4, 6, 2, 3, 4, 5, 6, -1);
    }
  }

  @ParameterizedTest
  @ValueSource(booleans = {true, false})
  void bytesAreDroppedOnceTheArenaIsClosed(boolean confined) {
    Memory whole;
    Memory view;
    try (Arena arena = confined ? Arena.ofConfined() : Arena.ofShared()) {
      whole = Memory.wrap(arena.allocate(1 << 20));
      view = PackedData.forWriting("buffer", whole, 1, EVEN_INTS);
    }
    int[] other = {1, 2, 3, 4};
    Runnable copies =
        () -> {
          for (Memory dead : List.of(whole, view)) {
            Memory.copy(Memory.wrap(other), 0, dead, 0, 16);
            Memory.copy(dead, 0, Memory.wrap(other), 0, 16);
            assertThat(dead.isAlive() || dead.isDirect()).isFalse();
          }
        };
    copies.run();
    elsewhere(copies);
    assertThat(other).containsExactly(1, 2, 3, 4);
  }

  @Test
  void aliasOfAConfinedArenaEndsBeforeItsFirstAllocationIsFreed() {
    AtomicReference<MemorySegment> alias = new AtomicReference<>();
    List<Boolean> aliveAtFree = new ArrayList<>();
    try (Arena arena = Arena.ofConfined()) {
      @SuppressWarnings("restricted")
      MemorySegment first =
          Arena.global()
              .allocate(8)
              .reinterpret(arena, _ -> aliveAtFree.add(alias.get().scope().isAlive()));
      Memory memory = PackedData.forWriting("buffer", Memory.wrap(first), 8, Primitive.BYTE);
      elsewhere(() -> alias.set(memory.segment()));
    }
    assertThat(aliveAtFree).containsExactly(false);
  }

  @Test
  void bigEndianBufferCopiesLikeItsTwinInTheHostsOrderFromAndToAnyByte() {
    List<Function<ByteBuffer, Buffer>> kinds =
        List.of(
            ByteBuffer::asCharBuffer,
            ByteBuffer::asShortBuffer,
            ByteBuffer::asIntBuffer,
            ByteBuffer::asFloatBuffer,
            ByteBuffer::asLongBuffer,
            ByteBuffer::asDoubleBuffer);
    Random random = new Random(1);
    int length = 20_000;
    for (Function<ByteBuffer, Buffer> kind : kinds) {
      ByteBuffer big = ByteBuffer.allocateDirect(length + 1).slice(1, length);
      Memory memory = Memory.wrap(kind.apply(big));
      byte[] twin = new byte[length];
      for (int i = 0; i < 200; i++) {
        int bytes = random.nextInt(i % 2 == 0 ? 20 : length);
        int from = random.nextInt(length - bytes);
        int to = random.nextInt(length - bytes);
        if (i % 3 == 0) {
          Memory.copy(memory, from, memory, to, bytes);
          System.arraycopy(twin, from, twin, to, bytes);
        } else {
          byte[] noise = Storage.noise(bytes, i);
          Memory.copy(Memory.wrap(noise), 0, memory, to, bytes);
          System.arraycopy(noise, 0, twin, to, bytes);
        }
        assertArrayEquals(
            Arrays.copyOfRange(twin, from, from + bytes),
            Storage.contents(memory.slice(from, bytes)));
      }
      assertThat(kind.apply(big))
          .isEqualTo(kind.apply(ByteBuffer.wrap(twin).order(ByteOrder.nativeOrder())));
    }
  }

  @Test
  void viewReachesPastFourGibibytesAndSeeksAmongABillionBlocks(@TempDir Path directory)
      throws IOException {
    Type vector = TypeConstructors.vector(1_000_000_000, 1, 2, Primitive.INT).commit();
    try (Arena arena = Arena.ofConfined();
        FileChannel sparse =
            FileChannel.open(
                directory.resolve("sparse"),
                StandardOpenOption.CREATE,
                StandardOpenOption.READ,
                StandardOpenOption.WRITE)) {
      MemorySegment segment = sparse.map(FileChannel.MapMode.READ_WRITE, 0, 8_000_000_000L, arena);
      Memory view = PackedData.forWriting("buffer", Memory.wrap(segment), 1, vector);
      Memory.copy(Memory.wrap(new int[] {1, 2, 3, 4, 5}), 0, view, 3_999_999_980L, 20);
      assertThat(segment.asSlice(7_999_999_960L).toArray(JAVA_INT_UNALIGNED))
          .containsExactly(1, 0, 2, 0, 3, 0, 4, 0, 5, 0);
    }
  }

  @Test
  void contiguousDataIsItsOwnPackedForm() {
    Memory memory = Memory.wrap(new int[12]);
    Type rows = TypeConstructors.vector(2, 3, 3, Primitive.INT).commit();
    assertThat(PackedData.forReading("buffer", memory, 2, rows)).isSameAs(memory);
    assertThat(PackedData.at(memory, 0, Long.MAX_VALUE, rows)).isNull();
  }
}

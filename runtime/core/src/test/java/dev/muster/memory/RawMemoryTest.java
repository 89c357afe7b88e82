package dev.muster.memory;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.muster.os.Libmuster;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;

/** The build runs it twice: with the distribution's options and library, and with neither. */
class RawMemoryTest {
  private static final int BYTES = 8192;

  @Test
  void libraryAndUnsafeAreUsedExactlyWhenTheOptionsAreGiven() {
    boolean given = System.getProperty("muster.home") != null;
    assertThat(Libmuster.IS_LOADED).isEqualTo(given);
    assertThat(RawMemory.IS_DIRECT).isEqualTo(given);
  }

  @Test
  void copiesWithinOneMemoryMayOverlapEitherWay() {
    Random random = new Random(1);
    for (Object data :
        List.of(new byte[BYTES], new long[BYTES / 8], ByteBuffer.allocateDirect(BYTES))) {
      Memory memory = Memory.wrap(data);
      byte[] model = new byte[BYTES];
      byte[] seen = new byte[BYTES];
      for (int i = 0; i < 1500; i++) {
        random.nextBytes(model);
        Memory.copy(Memory.wrap(model), 0, memory, 0, BYTES);
        int length = random.nextInt(1 << random.nextInt(13));
        int from = 100 + random.nextInt(100);
        int to = from - 100 + random.nextInt(200);
        Memory.copy(memory.slice(from, length), 0, memory, to, length);
        System.arraycopy(model, from, model, to, length);
        Memory.copy(memory, 0, Memory.wrap(seen), 0, BYTES);
        assertThat(Arrays.mismatch(seen, model))
            .as("%d bytes from %d to %d", length, from, to)
            .isNegative();
      }
    }
  }

  @Test
  void copyPastEitherEndIsRefusedAndWritesNothing() {
    byte[] target = new byte[16];
    Memory ones = Memory.wrap(new long[] {-1, -1});
    for (long[] range :
        new long[][] {{9, 0, 8}, {0, 9, 8}, {-1, 0, 8}, {0, -1, 8}, {Long.MAX_VALUE, 0, 8}}) {
      assertThatThrownBy(() -> Memory.copy(ones, range[0], Memory.wrap(target), range[1], range[2]))
          .isInstanceOf(IndexOutOfBoundsException.class);
    }
    assertThat(target).containsOnly(0);
  }
}

package dev.muster.datatype.reduction;

import static java.lang.foreign.ValueLayout.JAVA_INT_UNALIGNED;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.muster.datatype.Primitive;
import dev.muster.datatype.Type;
import dev.muster.datatype.TypeConstructors;
import dev.muster.memory.Cursor;
import dev.muster.memory.Memory;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class UserReducerTest {
  @ParameterizedTest
  @CsvSource({"0, 4, 8", "-12, 4, 20", "8, 0, -16", "0, 100000000000, 4", "-5000000000, 0, 4"})
  void functionFindsItsOperandsWhereTheDatatypeSays(long first, long second, long extent) {
    Type fields =
        TypeConstructors.hindexed(new long[] {1, 1}, new long[] {first, second}, Primitive.INT);
    UserOp subtract =
        new UserOp(
            (in, inOut, origin, count, _) -> {
              assertThat(origin).isEqualTo(Math.max(0, -first));
              for (long i = 0; i < 2L * count; i++) {
                long at = origin + i / 2 * extent + (i % 2 == 0 ? first : second);
                int left = in.get(JAVA_INT_UNALIGNED, at);
                inOut.set(JAVA_INT_UNALIGNED, at, left - inOut.get(JAVA_INT_UNALIGNED, at));
              }
            },
            false);
    int[] left = {10, 20, 30, 40, 50, 60};

    new Reducer()
        .combine(
            subtract,
            TypeConstructors.resized(fields, 0, extent),
            over(left),
            over(1, 2, 3, 4, 5, 6),
            over(left));

    assertThat(left).containsExactly(9, 18, 27, 36, 45, 54);
  }

  @Test
  void elementThatNoBufferHoldsIsRefusedForAFunctionOnBuffers() {
    UserOp op = new UserOp((_, _, _, _) -> {}, true);
    Type wide = TypeConstructors.hvector(2, 1, 1L << 32, Primitive.INT);
    assertThatThrownBy(() -> new Reducer().combine(op, wide, over(1, 2), over(1, 2), over(1, 2)))
        .hasMessageContaining("no ByteBuffer holds");
  }

  private static Cursor over(int... values) {
    Cursor cursor = new Cursor();
    cursor.reset(Memory.wrap(values), 0, 4L * values.length);
    return cursor;
  }
}

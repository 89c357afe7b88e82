package dev.muster.datatype.reduction;

import static org.assertj.core.api.Assertions.assertThat;

import dev.muster.datatype.Primitive;
import dev.muster.memory.Memory;
import dev.muster.os.Libmuster;
import java.lang.foreign.Arena;
import java.util.Arrays;
import java.util.Objects;
import java.util.Random;
import org.junit.jupiter.api.Test;

/** A rank with libmuster must get the same results as one without, as both may be in one job. */
class NativeKernelsTest {
  /** Not a multiple of any vector's length, so that each loop has a body and a tail. */
  private static final int COUNT = 203;

  private static final double[] SPECIAL = {
    0.0, -0.0, Double.NaN, Double.POSITIVE_INFINITY, Double.NEGATIVE_INFINITY, 1, -1, 1e-310
  };

  private final Random random = new Random(1);

  @Test
  void everyOperationOnEveryPrimitiveAgreesWithJavasLoop() {
    for (Primitive type : Primitive.values()) {
      for (PredefinedOp op : PredefinedOp.values()) {
        if (op.appliesTo(type) && type != Primitive.BOOLEAN) {
          assertThat(NativeKernels.find(op, type) != NativeKernels.NONE)
              .isEqualTo(Libmuster.IS_LOADED);
          compare(op, type);
        }
      }
    }
  }

  private void compare(PredefinedOp op, Primitive type) {
    long bytes = COUNT * type.bytes();
    Object left = values(type);
    Object right = values(type);
    Memory unaligned = Memory.of(Arena.ofAuto().allocate(bytes + 1).asSlice(1));
    Memory.copy(Memory.wrap(right), 0, unaligned, 0, bytes);
    Reducer.reduceLocal(Memory.wrap(left), unaligned, COUNT, type, op);
    Object seen = type.element().newArray(COUNT);
    Memory.copy(unaligned, 0, Memory.wrap(seen), 0, bytes);

    switch (left) {
      case byte[] a -> PrimitiveKernels.apply(op, a, (byte[]) right, COUNT);
      case char[] a -> PrimitiveKernels.apply(op, a, (char[]) right, COUNT);
      case short[] a -> PrimitiveKernels.apply(op, a, (short[]) right, COUNT);
      case int[] a -> PrimitiveKernels.apply(op, a, (int[]) right, COUNT);
      case long[] a -> PrimitiveKernels.apply(op, a, (long[]) right, COUNT);
      case float[] a -> PrimitiveKernels.apply(op, a, (float[]) right, COUNT);
      default -> PrimitiveKernels.apply(op, (double[]) left, (double[]) right, COUNT);
    }
    assertThat(Objects.deepEquals(seen, left)).as("%s of %s", op, type).isTrue();
  }

  /** Random bits, with many zeros among integers and many special values among floats. */
  private Object values(Primitive type) {
    byte[] bits = new byte[COUNT * type.size()];
    random.nextBytes(bits);
    for (int i = 0; i < COUNT; i += 1 + random.nextInt(3)) {
      Arrays.fill(bits, i * type.size(), (i + 1) * type.size(), (byte) 0);
    }
    Object array = type.element().newArray(COUNT);
    Memory.copy(Memory.wrap(bits), 0, Memory.wrap(array), 0, bits.length);
    for (int i = 0; i < COUNT - 40; i++) {
      if (array instanceof double[] doubles) {
        doubles[i] = SPECIAL[random.nextInt(SPECIAL.length)];
      } else if (array instanceof float[] floats) {
        floats[i] = (float) SPECIAL[random.nextInt(SPECIAL.length)];
      }
    }
    return array;
  }
}

package dev.muster.datatype.reduction;

import static dev.muster.datatype.reduction.PredefinedOp.MAX;
import static dev.muster.datatype.reduction.PredefinedOp.MIN;
import static dev.muster.datatype.reduction.PredefinedOp.PROD;
import static dev.muster.datatype.reduction.PredefinedOp.SUM;
import static org.assertj.core.api.Assertions.assertThat;

import dev.muster.datatype.NativeType;
import dev.muster.memory.Memory;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/**
 * The expected bits are worked out from the formats: 1 is 3c00 in float16, and 3f80 in bfloat16.
 */
class NativeTypeReductionsTest {
  @ParameterizedTest
  @CsvSource({
    "FLOAT16, SUM, 0x3c00, 0x4000, 0x4200",
    "FLOAT16, SUM, 0x6800, 0x3c00, 0x6800", // 2048 + 1 is a tie, and goes down to the even one
    "FLOAT16, SUM, 0x6801, 0x3c00, 0x6802",
    "FLOAT16, SUM, 0x7bff, 0x7bff, 0x7c00",
    "FLOAT16, PROD, 0xc000, 0x4200, 0xc600",
    "FLOAT16, MAX, 0xc000, 0xbc00, 0xbc00",
    "FLOAT16, MIN, 0x0001, 0x8001, 0x8001",
    "BFLOAT16, SUM, 0x3f80, 0x4000, 0x4040",
    "BFLOAT16, SUM, 0x4380, 0x3f80, 0x4380", // 256 + 1
    "BFLOAT16, SUM, 0x4381, 0x3f80, 0x4382",
    "BFLOAT16, SUM, 0x7f7f, 0x7f7f, 0x7f80",
    "BFLOAT16, PROD, 0xc000, 0x4040, 0xc0c0",
    "BFLOAT16, MAX, 0xc000, 0xbf80, 0xbf80",
    "BFLOAT16, MIN, 0x3f80, 0x7fff, 0x7fff"
  })
  void realsOf16BitsRoundToTheNearest(NativeType type, PredefinedOp op, int a, int b, int result) {
    short[] inOut = {(short) b};
    Reducer.reduceLocal(Memory.wrap(new short[] {(short) a}), Memory.wrap(inOut), 1, type, op);
    assertThat(inOut).containsExactly((short) result);
  }

  @Test
  void complexNumbersOf16BitsMultiply() {
    short[] inOut = {0x4200, 0x4400};
    Memory in = Memory.wrap(new short[] {0x3c00, 0x4000});
    Reducer.reduceLocal(in, Memory.wrap(inOut), 1, NativeType.FLOAT16_COMPLEX, PROD);
    assertThat(inOut).containsExactly(Float.floatToFloat16(-5), Float.floatToFloat16(10));
  }

  @Test
  void integersOf16BytesCarryAndCompareAcrossTheirHalves() {
    long[] big = {-1, 0};
    assertThat(reduced(SUM, big, 1, 0)).containsExactly(0, 1);
    assertThat(reduced(PROD, big, -1, -1)).containsExactly(1, -1);
    assertThat(reduced(MAX, big, 1, 0)).isEqualTo(big);
    assertThat(reduced(MIN, big, 5, -1)).containsExactly(5, -1);
    assertThat(reduced(PredefinedOp.LAND, big, 0, 8)).containsExactly(1, 0);
  }

  private static long[] reduced(PredefinedOp op, long[] in, long... inOut) {
    Reducer.reduceLocal(Memory.wrap(in), Memory.wrap(inOut), 1, NativeType.INT128, op);
    return inOut;
  }
}

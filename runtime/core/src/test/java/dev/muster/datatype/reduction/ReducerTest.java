package dev.muster.datatype.reduction;

import static org.junit.jupiter.api.Assertions.assertArrayEquals;

import dev.muster.datatype.Primitive;
import dev.muster.memory.Cursor;
import dev.muster.memory.Memory;
import dev.muster.testing.Vectors;
import java.util.List;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

class ReducerTest {
  @ParameterizedTest
  @EnumSource(Primitive.class)
  void everyOperationAgreesWithTheModelAcrossBlocks(Primitive type) {
    for (PredefinedOp op : PredefinedOp.values()) {
      if (op.appliesTo(type)) {
        byte[] left = Vectors.random(type, 9001, 1);
        byte[] right = Vectors.random(type, 9001, 2);
        byte[] expected = Vectors.reduce(op, type, List.of(left, right));
        new Reducer().combine(op, type, over(left), over(right), over(left));
        assertArrayEquals(expected, left, op.name());
      }
    }
  }

  private static Cursor over(byte[] bytes) {
    Cursor cursor = new Cursor();
    cursor.reset(Memory.wrap(bytes), 0, bytes.length);
    return cursor;
  }
}

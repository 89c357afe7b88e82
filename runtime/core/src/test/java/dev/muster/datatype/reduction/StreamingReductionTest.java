package dev.muster.datatype.reduction;

import static dev.muster.testing.Storage.contents;
import static org.junit.jupiter.api.Assertions.assertArrayEquals;

import dev.muster.datatype.Primitive;
import dev.muster.memory.Cursor;
import dev.muster.memory.Memory;
import dev.muster.testing.Storage;
import dev.muster.testing.Vectors;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class StreamingReductionTest {
  /** A vector lies in native memory, in an array of its type, or in an array of bytes. */
  @ParameterizedTest
  @CsvSource({"SUM, DOUBLE", "SUM, FLOAT", "SUM, INT", "MAX, DOUBLE"})
  void resultIsTheModelsWhereverVectorsLieAndHoweverTheMessageIsCut(
      PredefinedOp op, Primitive type) {
    Random random = new Random(8);
    StreamingReduction reduction = new StreamingReduction(new Reducer());
    reduction.use(op, type);
    for (int i = 0; i < 600; i++) {
      int count = random.nextInt(1, 900);
      byte[] theirs = Vectors.random(type, count, 2L * i);
      byte[] ours = Vectors.random(type, count, 2L * i + 1);
      int length = ours.length;
      int offset = random.nextInt(3) * type.size();
      Memory in = anyMemory(type, offset + length, random);
      Memory.copy(Memory.wrap(ours), 0, in, offset, length);
      boolean inPlace = random.nextInt(3) == 0;
      int outOffset = inPlace || random.nextBoolean() ? offset : 0;
      Memory out = inPlace ? in : anyMemory(type, outOffset + length, random);

      Memory spare = Storage.DIRECT.empty(length);
      Cursor message = new Cursor();
      message.reset(spare, 0, length);
      message.intercept(reduction);
      reduction.begin(in, offset, out, outOffset, random.nextBoolean());
      Memory arriving = Storage.DIRECT.holding(theirs);
      while (message.remaining() > 0) {
        int fragment = random.nextInt(100) * type.size() + (random.nextInt(20) == 0 ? 1 : 0);
        message.write(arriving, message.position(), Math.min(fragment, message.remaining()));
      }
      reduction.finish(spare, 0, length);

      assertArrayEquals(
          Vectors.reduce(op, type, List.of(ours, theirs)),
          contents(out.slice(outOffset, length)),
          "case " + i);
    }
  }

  private static Memory anyMemory(Primitive type, int bytes, Random random) {
    int count = bytes / type.size();
    return switch (random.nextInt(3)) {
      case 0 -> Storage.DIRECT.empty(bytes);
      case 1 -> Storage.HEAP.empty(bytes);
      default ->
          Memory.wrap(
              switch (type) {
                case DOUBLE -> new double[count];
                case FLOAT -> new float[count];
                default -> new int[count];
              });
    };
  }
}

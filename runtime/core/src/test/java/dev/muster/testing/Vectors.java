package dev.muster.testing;

import dev.muster.datatype.Primitive;
import dev.muster.datatype.reduction.PredefinedOp;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.List;
import java.util.Random;

/** The model of a reduction: one element at a time, in longs. */
public final class Vectors {
  private Vectors() {}

  /** Any integers; or, for floating point, small ones whose sums and products are exact. */
  public static byte[] random(Primitive type, int count, long seed) {
    Random random = new Random(seed);
    byte[] vector = new byte[count * type.size()];
    ByteBuffer bytes = buffer(vector);
    for (int i = 0; i < count; i++) {
      long value =
          switch (type) {
            case BOOLEAN -> random.nextInt(2);
            case FLOAT, DOUBLE -> (random.nextBoolean() ? 1L : -1L) * random.nextInt(1, 5);
            default -> random.nextInt(4) == 0 ? 0 : random.nextLong();
          };
      put(bytes, type, value);
    }
    return vector;
  }

  public static byte[] reduce(PredefinedOp operator, Primitive type, List<byte[]> vectors) {
    List<ByteBuffer> inputs = vectors.stream().map(Vectors::buffer).toList();
    byte[] vector = new byte[vectors.getFirst().length];
    ByteBuffer result = buffer(vector);
    while (result.hasRemaining()) {
      long value = get(inputs.getFirst(), type);
      for (int i = 1; i < inputs.size(); i++) {
        value = apply(operator, value, get(inputs.get(i), type));
      }
      put(result, type, value);
    }
    return vector;
  }

  private static long apply(PredefinedOp operator, long a, long b) {
    return switch (operator) {
      case MAX -> Math.max(a, b);
      case MIN -> Math.min(a, b);
      case SUM -> a + b;
      case PROD -> a * b;
      case LAND -> Long.signum(a) & Long.signum(b) & 1;
      case LOR -> (Long.signum(a) | Long.signum(b)) & 1;
      case LXOR -> (Long.signum(a) ^ Long.signum(b)) & 1;
      case BAND -> a & b;
      case BOR -> a | b;
      case BXOR -> a ^ b;
      default -> throw new IllegalArgumentException(operator + " is not for primitives");
    };
  }

  private static ByteBuffer buffer(byte[] bytes) {
    return ByteBuffer.wrap(bytes).order(ByteOrder.nativeOrder());
  }

  private static long get(ByteBuffer bytes, Primitive type) {
    return switch (type) {
      case BYTE, BOOLEAN -> bytes.get();
      case CHAR -> bytes.getChar();
      case SHORT -> bytes.getShort();
      case INT -> bytes.getInt();
      case LONG -> bytes.getLong();
      case FLOAT -> (long) bytes.getFloat();
      case DOUBLE -> (long) bytes.getDouble();
    };
  }

  private static void put(ByteBuffer bytes, Primitive type, long value) {
    switch (type) {
      case BYTE, BOOLEAN -> bytes.put((byte) value);
      case CHAR -> bytes.putChar((char) value);
      case SHORT -> bytes.putShort((short) value);
      case INT -> bytes.putInt((int) value);
      case LONG -> bytes.putLong(value);
      case FLOAT -> bytes.putFloat((float) value);
      case DOUBLE -> bytes.putDouble((double) value);
    }
  }
}

package dev.muster.testing;

import dev.muster.memory.Memory;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.SplittableRandom;

/** Where a test keeps a message: fabrics treat the heap and native memory differently. */
public enum Storage {
  HEAP,
  DIRECT;

  public Memory holding(byte[] bytes) {
    return Memory.wrap(
        this == HEAP
            ? bytes.clone()
            : ByteBuffer.allocateDirect(bytes.length).put(bytes).order(ByteOrder.nativeOrder()));
  }

  public Memory empty(int length) {
    return holding(new byte[length]);
  }

  public static byte[] contents(Memory memory) {
    byte[] bytes = new byte[(int) memory.size()];
    Memory.copy(memory, 0, Memory.wrap(bytes), 0, bytes.length);
    return bytes;
  }

  public static byte[] noise(int length, long seed) {
    byte[] bytes = new byte[length];
    new SplittableRandom(seed).nextBytes(bytes);
    return bytes;
  }
}

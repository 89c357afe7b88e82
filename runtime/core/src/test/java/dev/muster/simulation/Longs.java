package dev.muster.simulation;

import dev.muster.memory.Memory;
import dev.muster.testing.Storage;

/** Vectors in a program's buffers. */
final class Longs {
  private Longs() {}

  static Memory in(Storage storage, long... values) {
    Memory memory = storage.empty(Long.BYTES * values.length);
    Memory.copy(Memory.wrap(values), 0, memory, 0, memory.size());
    return memory;
  }

  static long[] of(Memory memory) {
    long[] values = new long[(int) memory.size() / Long.BYTES];
    Memory.copy(memory, 0, Memory.wrap(values), 0, memory.size());
    return values;
  }
}

package dev.muster.io;

import dev.muster.datatype.Type;
import dev.muster.memory.Memory;
import java.lang.foreign.MemorySegment;

/** A program's function that converts values to a file's representation, or from it. */
@FunctionalInterface
public interface DatarepConversion {
  /**
   * Converts {@code count} predefined values. It runs on the thread that has called MPI.
   *
   * @param buffer the buffer of the read or write, or a copy. It {@linkplain Memory#isSegment is a
   *     segment}, which holds consecutive elements of {@code type}.
   * @param file the same values side by side, with the sizes that they have in the file
   * @param position how many predefined values of the buffer come before these
   */
  void convert(Memory buffer, Type type, int count, MemorySegment file, long position);
}

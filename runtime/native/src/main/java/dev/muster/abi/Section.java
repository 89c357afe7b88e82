package dev.muster.abi;

import static java.util.Objects.requireNonNull;

import dev.muster.datatype.Primitive;
import dev.muster.datatype.Type;
import dev.muster.datatype.TypeConstructors;
import dev.muster.datatype.packing.PackedData;
import dev.muster.memory.Memory;

/**
 * A Fortran array that is empty or not contiguous, by the address of its C descriptor. That is on
 * the caller's stack, and so is valid only until the call returns.
 */
record Section(long descriptor) {
  // As in descriptors.c.
  private static final int BASE_ADDR = 0;
  private static final int ELEM_LEN = 8;
  private static final int RANK = 20;
  private static final int DIM = 24;
  private static final int DIM_BYTES = 24;
  private static final int EXTENT = 8;
  private static final int SM = 16;

  /** The address of its first element. */
  long start() {
    return Words.get(descriptor + BASE_ADDR);
  }

  /**
   * Its elements in array element order, as if they were side by side: the buffer to which the
   * standard applies a call's counts, displacements and datatypes. It is a view, and no copy.
   */
  Memory memory() {
    Type elements = TypeConstructors.contiguous(Words.get(descriptor + ELEM_LEN), Primitive.BYTE);
    int rank = Words.getByte(descriptor + RANK);
    for (int i = 0; i < rank; i++) {
      long dim = descriptor + DIM + (long) DIM_BYTES * i;
      // gfortran before 12 gives an empty dimension a negative extent.
      long extent = Math.max(0, Words.get(dim + EXTENT));
      elements = TypeConstructors.hvector(extent, 1, Words.get(dim + SM), elements);
    }
    return requireNonNull(PackedData.at(Memory.at(0), start(), 1, elements));
  }
}

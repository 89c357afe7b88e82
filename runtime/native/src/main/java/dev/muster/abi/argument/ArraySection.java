package dev.muster.abi.argument;

import static java.util.Objects.requireNonNull;

import dev.muster.datatype.Primitive;
import dev.muster.datatype.Type;
import dev.muster.datatype.TypeConstructors;
import dev.muster.datatype.packing.PackedData;
import dev.muster.memory.Memory;

/**
 * A Fortran array that is empty or not contiguous, given by the address of its C descriptor. The
 * descriptor is on the caller's stack, so it is valid only until the call returns.
 */
record ArraySection(long descriptor) {
  // These are offsets into struct descriptor of descriptors.c.
  private static final int BASE_ADDR = 0;
  private static final int ELEM_LEN = 8;
  private static final int RANK = 20;
  private static final int DIM = 24;
  private static final int DIM_BYTES = 24;
  private static final int EXTENT = 8;
  private static final int SM = 16;

  /** Returns the address of the first element. */
  long start() {
    return Pointers.getLong(descriptor + BASE_ADDR);
  }

  /**
   * Returns a view of the elements in array element order, as if they were contiguous. The standard
   * applies a call's counts, displacements and datatypes to that sequence. Nothing is copied.
   */
  Memory memory() {
    Type elements =
        TypeConstructors.contiguous(Pointers.getLong(descriptor + ELEM_LEN), Primitive.BYTE);
    int rank = Pointers.getByte(descriptor + RANK);
    for (int i = 0; i < rank; i++) {
      long dim = descriptor + DIM + (long) DIM_BYTES * i;
      // gfortran before 12 gives an empty dimension a negative extent.
      long extent = Math.max(0, Pointers.getLong(dim + EXTENT));
      elements = TypeConstructors.hvector(extent, 1, Pointers.getLong(dim + SM), elements);
    }
    return requireNonNull(PackedData.at(Memory.at(0), start(), 1, elements));
  }
}

package mpi;

import java.lang.foreign.MemorySegment;

/**
 * A data representation of the program's own, which says how values are stored in a file. {@link
 * File#registerDatarep} gives it a name for {@link File#setView}.
 *
 * <p>The methods run on the thread that has called MPI. If one throws, that call fails with {@link
 * MPI#ERR_CONVERSION}. The segments are valid until the method returns.
 */
public interface Datarep {
  /** Returns how many bytes a value of a predefined datatype takes in the file. */
  int extent(Datatype predefined);

  /**
   * Converts values that were read from the file.
   *
   * @param buffer the whole buffer of the read, in the host's byte order
   * @param type the datatype of the read
   * @param count how many predefined values to convert
   * @param file has these values side by side
   * @param position how many predefined values of the buffer come before these
   */
  void read(MemorySegment buffer, Datatype type, int count, MemorySegment file, long position);

  /**
   * Converts values that are to be written to the file. The arguments are those of {@link #read}.
   */
  void write(MemorySegment buffer, Datatype type, int count, MemorySegment file, long position);
}

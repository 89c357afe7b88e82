package dev.muster.abi.argument;

import static dev.muster.memory.RawMemory.ALL;
import static java.lang.foreign.ValueLayout.JAVA_BYTE;
import static java.lang.foreign.ValueLayout.JAVA_INT_UNALIGNED;
import static java.lang.foreign.ValueLayout.JAVA_LONG_UNALIGNED;

import dev.muster.diagnosis.CallException;
import dev.muster.diagnosis.ErrorClass;

/** Reads and writes the program's memory by address. Only {@link #checked} checks an address. */
public final class Pointers {
  /** The special addresses of both ABIs, such as MPI_WEIGHTS_EMPTY, are below this. */
  static final long LOWEST = 16;

  private Pointers() {}

  public static long getLong(long address) {
    return ALL.get(JAVA_LONG_UNALIGNED, address);
  }

  public static int getInt(long address) {
    return ALL.get(JAVA_INT_UNALIGNED, address);
  }

  static byte getByte(long address) {
    return ALL.get(JAVA_BYTE, address);
  }

  static void setLong(long address, long value) {
    ALL.set(JAVA_LONG_UNALIGNED, address, value);
  }

  public static void setInt(long address, int value) {
    ALL.set(JAVA_INT_UNALIGNED, address, value);
  }

  /** Returns a pointer, unless it is null or a small constant such as MPI_STATUS_IGNORE. */
  public static long checked(long address, String name) {
    if (address < LOWEST) {
      throw new CallException(ErrorClass.ARG, name + " is a null pointer");
    }
    return address;
  }
}

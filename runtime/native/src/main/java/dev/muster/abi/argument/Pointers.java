package dev.muster.abi.argument;

import dev.muster.diagnosis.CallException;
import dev.muster.diagnosis.ErrorClass;
import dev.muster.memory.RawMemory;

/** Reads and writes the program's memory by address. Only {@link #checked} checks an address. */
public final class Pointers {
  /** The special addresses of both ABIs, such as MPI_WEIGHTS_EMPTY, are below this. */
  static final long LOWEST = 16;

  private Pointers() {}

  public static long getLong(long address) {
    return RawMemory.getLong(address);
  }

  public static int getInt(long address) {
    return RawMemory.getInt(address);
  }

  static byte getByte(long address) {
    return RawMemory.getByte(address);
  }

  static void setLong(long address, long value) {
    RawMemory.setLong(address, value);
  }

  public static void setInt(long address, int value) {
    RawMemory.setInt(address, value);
  }

  /** Returns a pointer, unless it is null or a small constant such as MPI_STATUS_IGNORE. */
  public static long checked(long address, String name) {
    if (address < LOWEST) {
      throw isNull(name);
    }
    return address;
  }

  private static CallException isNull(String name) {
    return new CallException(ErrorClass.ARG, name + " is a null pointer");
  }
}

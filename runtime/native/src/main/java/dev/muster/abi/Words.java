package dev.muster.abi;

import static java.lang.foreign.ValueLayout.JAVA_BYTE;
import static java.lang.foreign.ValueLayout.JAVA_INT_UNALIGNED;
import static java.lang.foreign.ValueLayout.JAVA_LONG_UNALIGNED;

import dev.muster.diagnosis.CallException;
import dev.muster.diagnosis.ErrorClass;
import dev.muster.memory.RawMemory;
import java.lang.foreign.MemorySegment;

/** The process's memory, by address. */
final class Words {
  static final MemorySegment ALL = RawMemory.ALL;

  private Words() {}

  static long get(long address) {
    return ALL.get(JAVA_LONG_UNALIGNED, address);
  }

  static int getInt(long address) {
    return ALL.get(JAVA_INT_UNALIGNED, address);
  }

  static byte getByte(long address) {
    return ALL.get(JAVA_BYTE, address);
  }

  static void set(long address, long value) {
    ALL.set(JAVA_LONG_UNALIGNED, address, value);
  }

  static void setInt(long address, int value) {
    ALL.set(JAVA_INT_UNALIGNED, address, value);
  }

  /** Refuses a pointer that is null, or one of the small numbers that stand for none. */
  static long checked(long address, String name) {
    if (address < Long.BYTES) {
      throw new CallException(ErrorClass.ARG, name + " is a null pointer");
    }
    return address;
  }
}

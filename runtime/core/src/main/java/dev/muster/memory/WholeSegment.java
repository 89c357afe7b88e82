package dev.muster.memory;

import static java.lang.foreign.ValueLayout.JAVA_BYTE;
import static java.lang.foreign.ValueLayout.JAVA_INT;
import static java.lang.foreign.ValueLayout.JAVA_INT_UNALIGNED;
import static java.lang.foreign.ValueLayout.JAVA_LONG;
import static java.lang.foreign.ValueLayout.JAVA_LONG_UNALIGNED;

import java.lang.foreign.MemorySegment;
import java.lang.invoke.VarHandle;

/**
 * The whole address space of the process, as one constant segment. It does the work of {@link
 * RawMemory} in a JVM that was given no options, and is quick only after the optimising compiler.
 */
@SuppressWarnings("restricted")
final class WholeSegment {
  static final MemorySegment ALL = MemorySegment.NULL.reinterpret(Long.MAX_VALUE);
  private static final VarHandle INT = JAVA_INT.varHandle();
  private static final VarHandle LONG = JAVA_LONG.varHandle();

  private WholeSegment() {}

  static byte getByte(long address) {
    return ALL.get(JAVA_BYTE, address);
  }

  static int getInt(long address) {
    return ALL.get(JAVA_INT_UNALIGNED, address);
  }

  static long getLong(long address) {
    return ALL.get(JAVA_LONG_UNALIGNED, address);
  }

  static void setInt(long address, int value) {
    ALL.set(JAVA_INT_UNALIGNED, address, value);
  }

  static void setLong(long address, long value) {
    ALL.set(JAVA_LONG_UNALIGNED, address, value);
  }

  static int getIntVolatile(long address) {
    return (int) INT.getVolatile(ALL, address);
  }

  static long getLongVolatile(long address) {
    return (long) LONG.getVolatile(ALL, address);
  }

  static void setIntVolatile(long address, int value) {
    INT.setVolatile(ALL, address, value);
  }

  static void setLongVolatile(long address, long value) {
    LONG.setVolatile(ALL, address, value);
  }

  static int getAndAddInt(long address, int value) {
    return (int) INT.getAndAdd(ALL, address, value);
  }

  static int getAndSetInt(long address, int value) {
    return (int) INT.getAndSet(ALL, address, value);
  }

  static boolean compareAndSetLong(long address, long expected, long value) {
    return LONG.compareAndSet(ALL, address, expected, value);
  }

  static void setLongRelease(long address, long value) {
    LONG.setRelease(ALL, address, value);
  }

  static void copy(long from, long to, long length) {
    MemorySegment.copy(ALL, from, ALL, to, length);
  }
}

package dev.muster.fabric.verbs.ibv;

import static java.lang.foreign.ValueLayout.JAVA_BYTE;
import static java.lang.foreign.ValueLayout.JAVA_INT;
import static java.lang.foreign.ValueLayout.JAVA_LONG;
import static java.lang.foreign.ValueLayout.JAVA_SHORT;

import java.lang.foreign.MemorySegment;

/** A member of a C struct, read and written by the struct's address. */
public record StructField(String struct, String member, int offset, int bytes) {
  private static final MemorySegment ALL = MemorySegment.NULL.reinterpret(Long.MAX_VALUE);

  public long get(long address) {
    long at = address + offset;
    return switch (bytes) {
      case 1 -> Byte.toUnsignedLong(ALL.get(JAVA_BYTE, at));
      case 2 -> Short.toUnsignedLong(ALL.get(JAVA_SHORT, at));
      case 4 -> Integer.toUnsignedLong(ALL.get(JAVA_INT, at));
      default -> ALL.get(JAVA_LONG, at);
    };
  }

  public int getInt(long address) {
    return (int) get(address);
  }

  public void set(long address, long value) {
    long at = address + offset;
    switch (bytes) {
      case 1 -> ALL.set(JAVA_BYTE, at, (byte) value);
      case 2 -> ALL.set(JAVA_SHORT, at, (short) value);
      case 4 -> ALL.set(JAVA_INT, at, (int) value);
      default -> ALL.set(JAVA_LONG, at, value);
    }
  }

  /** Reads one element of an array of pointers. */
  static long pointer(long array, int index) {
    return ALL.get(JAVA_LONG, array + 8L * index);
  }
}

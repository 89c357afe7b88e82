package dev.muster.datatype;

import static java.lang.foreign.ValueLayout.JAVA_BYTE;
import static java.lang.foreign.ValueLayout.JAVA_INT_UNALIGNED;
import static java.lang.foreign.ValueLayout.JAVA_LONG_UNALIGNED;
import static java.lang.foreign.ValueLayout.JAVA_SHORT_UNALIGNED;

import dev.muster.datatype.layout.Layout;
import dev.muster.diagnosis.CallException;
import dev.muster.diagnosis.ErrorClass;
import java.lang.foreign.MemorySegment;
import java.lang.foreign.ValueLayout;
import java.nio.ByteOrder;

/**
 * The basic types whose external32 form needs more than a change of byte order. Their layouts are
 * those in the file. Each conversion reads all of a value before it writes, as the two places may
 * overlap.
 */
@SuppressWarnings("ImmutableEnumChecker") // a layout never changes
enum External32Type implements Type {
  LONG(8, Primitive.INT),
  UNSIGNED_LONG(8, Primitive.INT),
  WCHAR(4, Primitive.SHORT),
  LOGICAL1(1, Primitive.BYTE),
  LOGICAL2(2, Primitive.SHORT),
  LOGICAL4(4, Primitive.INT),
  LOGICAL8(8, Primitive.LONG),
  LOGICAL16,
  /** Any value whose 16 bytes are reversed: IEEE binary128, or an integer. */
  QUAD,
  /** The x87's 80 bits in memory, and IEEE binary128 in the file. */
  X87;

  private static final ValueLayout.OfLong BIG_LONG =
      JAVA_LONG_UNALIGNED.withOrder(ByteOrder.BIG_ENDIAN);

  /** Both formats have a sign and an exponent of 15 bits with the same bias. */
  private static final int NOT_FINITE = 0x7fff;

  private static final long TOP_BIT = Long.MIN_VALUE;

  private final int memoryBytes;
  private final Layout layout;

  External32Type(int memoryBytes, Primitive stored) {
    this.memoryBytes = memoryBytes;
    this.layout = stored.layoutFor(this, 1);
  }

  External32Type() {
    this.memoryBytes = 16;
    this.layout = Primitive.LONG.layoutFor(this, 2, 16);
  }

  int memoryBytes() {
    return memoryBytes;
  }

  /** Converts a value from its form in memory to its form in the file. */
  void encode(MemorySegment data, long from, long to) {
    switch (this) {
      case QUAD -> {
        long low = data.get(JAVA_LONG_UNALIGNED, from);
        putQuad(data, to, data.get(JAVA_LONG_UNALIGNED, from + 8), low);
      }
      case LOGICAL16 -> putQuad(data, to, 0, truthOf16(data, from));
      case X87 -> {
        long significand = data.get(JAVA_LONG_UNALIGNED, from);
        long signAndExponent = data.get(JAVA_SHORT_UNALIGNED, from + 8);
        putQuad(data, to, (signAndExponent << 48) | (significand << 1 >>> 16), significand << 49);
      }
      default -> {
        long value = narrowed(get(data, from, memoryBytes));
        for (int i = 0, last = (int) layout.bytes() - 1; i <= last; i++) {
          data.set(JAVA_BYTE, to + i, (byte) (value >> (Byte.SIZE * (last - i))));
        }
      }
    }
  }

  /** Converts a value from its form in the file to its form in memory. */
  void decode(MemorySegment data, long from, long to) {
    if (this == LOGICAL16) {
      data.set(JAVA_LONG_UNALIGNED, to, truthOf16(data, from));
      data.set(JAVA_LONG_UNALIGNED, to + 8, 0);
      return;
    }
    if (this == QUAD || this == X87) {
      long high = data.get(BIG_LONG, from);
      long low = data.get(BIG_LONG, from + 8);
      if (this == X87) {
        putX87(data, to, high, low);
      } else {
        data.set(JAVA_LONG_UNALIGNED, to, low);
        data.set(JAVA_LONG_UNALIGNED, to + 8, high);
      }
      return;
    }
    long bits = 0;
    for (int i = 0; i < layout.bytes(); i++) {
      bits = (bits << Byte.SIZE) | Byte.toUnsignedLong(data.get(JAVA_BYTE, from + i));
    }
    put(data, to, memoryBytes, this == LONG ? (int) bits : narrowed(bits));
  }

  private static long truthOf16(MemorySegment data, long at) {
    return (get(data, at, Long.BYTES) | get(data, at + 8, Long.BYTES)) == 0 ? 0 : 1;
  }

  private long narrowed(long value) {
    return switch (this) {
      case LONG -> {
        if (value != (int) value) {
          throw doesNotFit(Long.toString(value), "MPI_INT64_T");
        }
        yield value;
      }
      case UNSIGNED_LONG, WCHAR -> {
        if (value >>> (Byte.SIZE * layout.bytes()) != 0) {
          throw this == WCHAR
              ? doesNotFit("U+%X".formatted((int) value), "MPI_UINT32_T")
              : doesNotFit(Long.toUnsignedString(value), "MPI_UINT64_T");
        }
        yield value;
      }
      default -> value == 0 ? 0 : 1;
    };
  }

  private CallException doesNotFit(String value, String wider) {
    return new CallException(
        ErrorClass.CONVERSION,
        "the value %s does not fit the %d bytes that external32 gives an MPI_%s; write it as %s"
            .formatted(value, layout.bytes(), this, wider));
  }

  private static void putQuad(MemorySegment data, long at, long high, long low) {
    data.set(BIG_LONG, at, high);
    data.set(BIG_LONG, at + 8, low);
  }

  /** Rounds 112 bits of fraction to the nearest of 63, and a tie to the even one. */
  private static void putX87(MemorySegment data, long at, long high, long low) {
    long exponent = (high >>> 48) & NOT_FINITE;
    long fraction = (high << 16 >>> 1) | (low >>> 49);
    long dropped = low << 15;
    if (exponent == NOT_FINITE) {
      fraction |= fraction == 0 && dropped != 0 ? 1L << 62 : 0; // a NaN stays one
    } else if (Long.compareUnsigned(dropped | (fraction & 1), TOP_BIT) > 0) {
      fraction++;
      exponent += fraction >>> 63;
      if (exponent == NOT_FINITE) {
        throw new CallException(
            ErrorClass.CONVERSION,
            "the file has a value beyond the greatest long double; read it as MPI_REAL16");
      }
    }
    data.set(JAVA_LONG_UNALIGNED, at, exponent == 0 ? fraction : fraction | TOP_BIT);
    data.set(JAVA_LONG_UNALIGNED, at + 8, (high >>> 63 << 15) | exponent);
  }

  private static long get(MemorySegment data, long at, int bytes) {
    return switch (bytes) {
      case 1 -> data.get(JAVA_BYTE, at);
      case 2 -> data.get(JAVA_SHORT_UNALIGNED, at);
      case 4 -> data.get(JAVA_INT_UNALIGNED, at);
      default -> data.get(JAVA_LONG_UNALIGNED, at);
    };
  }

  private static void put(MemorySegment data, long at, int bytes, long value) {
    switch (bytes) {
      case 1 -> data.set(JAVA_BYTE, at, (byte) value);
      case 2 -> data.set(JAVA_SHORT_UNALIGNED, at, (short) value);
      case 4 -> data.set(JAVA_INT_UNALIGNED, at, (int) value);
      default -> data.set(JAVA_LONG_UNALIGNED, at, value);
    }
  }

  @Override
  public Layout layout() {
    return layout;
  }

  @Override
  public Primitive base() {
    return Primitive.BYTE;
  }
}

package dev.muster.datatype.packing;

import dev.muster.datatype.DerivedType;
import dev.muster.datatype.Primitive;
import dev.muster.datatype.Type;
import dev.muster.datatype.layout.VectorLayout;
import dev.muster.diagnosis.CallException;
import dev.muster.diagnosis.ErrorClass;
import dev.muster.memory.ElementType;
import dev.muster.memory.Memory;
import org.jspecify.annotations.Nullable;

/**
 * {@code MPI_Pack} and {@code MPI_Unpack}. Packed data is the values alone, in the host's byte
 * order. With a position that is an {@code int}, only the first 2 GiB of the packed buffer are
 * used.
 */
public final class Packing {
  static final String INPUT = "input buffer";
  static final String OUTPUT = "output buffer";

  private Packing() {}

  /** Packs into {@code packed} at {@code position}, and returns the position after the data. */
  public static long pack(
      @Nullable Memory data, long count, Type type, @Nullable Memory packed, long position) {
    if (movesOneVector(true, data, count, type, packed, position)) {
      return position + type.bytes();
    }
    Memory from = PackedData.forReading(INPUT, data, count, type);
    long bytes = count * type.bytes();
    Memory to = output(packed, position, bytes);
    Memory.copy(from, 0, to, position, bytes);
    checkAlive(from, to);
    return position + bytes;
  }

  public static int pack(
      @Nullable Memory data, long count, Type type, @Nullable Memory packed, int position) {
    return (int) pack(data, count, type, withinInt(packed), (long) position);
  }

  /** Unpacks from {@code packed} at {@code position}, and returns the position after the data. */
  public static long unpack(
      @Nullable Memory packed, long position, @Nullable Memory data, long count, Type type) {
    if (movesOneVector(false, data, count, type, packed, position)) {
      return position + type.bytes();
    }
    Memory to = PackedData.forWriting(OUTPUT, data, count, type);
    long bytes = count * type.bytes();
    Memory from = input(packed, position, bytes);
    Memory.copy(from, position, to, 0, bytes);
    checkAlive(from, to);
    return position + bytes;
  }

  public static int unpack(
      @Nullable Memory packed, int position, @Nullable Memory data, long count, Type type) {
    return (int) unpack(withinInt(packed), (long) position, data, count, type);
  }

  /** Does the most common call with no view, which costs as much as copying some kilobytes. */
  private static boolean movesOneVector(
      boolean packs,
      @Nullable Memory data,
      long count,
      Type type,
      @Nullable Memory packed,
      long position) {
    return count == 1
        && type instanceof DerivedType derived
        && derived.layout() instanceof VectorLayout vector
        && data != null
        && packed != null
        && position >= 0
        && position <= packed.size() - vector.bytes()
        && packed.surelyHolds(position + vector.bytes(), ElementType.BYTE)
        && !(packs ? packed : data).isReadOnly()
        && PackedData.surelyHoldsOne(data, derived)
        && vector.locateIfStrided(new BlockCopier(packs, data, packed, position));
  }

  /** Exactly the bytes that {@code count} elements pack to. */
  public static long bytes(long count, Type type) {
    if (count < 0) {
      throw new CallException(ErrorClass.COUNT, "count " + count + " is negative");
    }
    if (count > 0 && type.bytes() > Long.MAX_VALUE / count) {
      throw new CallException(
          ErrorClass.COUNT, "count " + count + " of " + type + " packs to 2^63 bytes or more");
    }
    return count * type.bytes();
  }

  /** As {@link #bytes}, for a size that must be an {@code int}. */
  public static int size(long count, Type type) {
    if (count > 0 && type.bytes() > Integer.MAX_VALUE / count) {
      throw new CallException(
          ErrorClass.COUNT, "count " + count + " of " + type + " packs to 2 GiB or more");
    }
    return (int) bytes(count, type);
  }

  /** Checks that a packed buffer has {@code bytes} to read at a position. */
  static Memory input(@Nullable Memory packed, long position, long bytes) {
    Memory from = PackedData.forReading(INPUT, packed, packed == null ? bytes : 0, Primitive.BYTE);
    checkRoom(INPUT, from, position, bytes);
    return from;
  }

  /** Checks that a packed buffer has room for {@code bytes} at a position. */
  static Memory output(@Nullable Memory packed, long position, long bytes) {
    Memory to = PackedData.forWriting(OUTPUT, packed, packed == null ? bytes : 0, Primitive.BYTE);
    checkRoom(OUTPUT, to, position, bytes);
    return to;
  }

  static void checkAlive(Memory from, Memory to) {
    PackedData.checkAlive(INPUT, from);
    PackedData.checkAlive(OUTPUT, to);
  }

  private static @Nullable Memory withinInt(@Nullable Memory packed) {
    return packed == null || packed.size() <= Integer.MAX_VALUE || !packed.allowOtherThreads()
        ? packed
        : packed.slice(0, Integer.MAX_VALUE);
  }

  private static void checkRoom(String name, Memory packed, long position, long bytes) {
    long size = packed.size();
    if (position < 0 || position > size) {
      throw new CallException(
          ErrorClass.ARG,
          "position " + position + " is outside the " + name + ", which has " + size + " bytes");
    }
    if (bytes > size - position) {
      throw new CallException(
          ErrorClass.TRUNCATE,
          "the data packs to %d bytes, but the %s has %d after position %d"
              .formatted(bytes, name, size - position, position));
    }
  }
}

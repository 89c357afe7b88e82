package dev.muster.datatype.packing;

import dev.muster.datatype.Primitive;
import dev.muster.datatype.Type;
import dev.muster.diagnosis.CallException;
import dev.muster.diagnosis.ErrorClass;
import dev.muster.memory.Memory;
import org.jspecify.annotations.Nullable;

/**
 * {@code MPI_Pack} and {@code MPI_Unpack}. Packed data is the values alone, in the host's byte
 * order.
 */
public final class Packing {
  private Packing() {}

  /** Packs into {@code packed} at {@code position}, and returns the position after the data. */
  public static int pack(
      @Nullable Memory data, long count, Type type, @Nullable Memory packed, int position) {
    Memory from = PackedData.forReading("input buffer", data, count, type);
    long bytes = count * type.bytes();
    Memory to =
        PackedData.forWriting("output buffer", packed, packed == null ? bytes : 0, Primitive.BYTE);
    checkRoom("output buffer", to, position, bytes);
    Memory.copy(from, 0, to, position, bytes);
    PackedData.checkAlive("input buffer", from);
    PackedData.checkAlive("output buffer", to);
    return (int) (position + bytes);
  }

  /** Unpacks from {@code packed} at {@code position}, and returns the position after the data. */
  public static int unpack(
      @Nullable Memory packed, int position, @Nullable Memory data, long count, Type type) {
    Memory to = PackedData.forWriting("output buffer", data, count, type);
    long bytes = count * type.bytes();
    Memory from =
        PackedData.forReading("input buffer", packed, packed == null ? bytes : 0, Primitive.BYTE);
    checkRoom("input buffer", from, position, bytes);
    Memory.copy(from, position, to, 0, bytes);
    PackedData.checkAlive("input buffer", from);
    PackedData.checkAlive("output buffer", to);
    return (int) (position + bytes);
  }

  /** Exactly the bytes that {@code count} elements pack to. */
  public static int size(long count, Type type) {
    if (count < 0) {
      throw new CallException(ErrorClass.COUNT, "count " + count + " is negative");
    }
    if (count > 0 && type.bytes() > Integer.MAX_VALUE / count) {
      throw new CallException(
          ErrorClass.COUNT, "count " + count + " of " + type + " packs to 2 GiB or more");
    }
    return (int) (count * type.bytes());
  }

  private static void checkRoom(String name, Memory packed, int position, long bytes) {
    long size = Math.min(packed.size(), Integer.MAX_VALUE);
    if (position < 0 || position > size) {
      throw new CallException(
          ErrorClass.ARG,
          "position " + position + " is outside the " + name + ", which has " + size + " bytes");
    }
    if (bytes > size - position) {
      throw new CallException(
          ErrorClass.TRUNCATE,
          "the data packs to "
              + bytes
              + " bytes, but the "
              + name
              + " has "
              + (size - position)
              + " after position "
              + position);
    }
  }
}

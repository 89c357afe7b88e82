package dev.muster.datatype.packing;

import dev.muster.datatype.External32;
import dev.muster.datatype.External32Converter;
import dev.muster.datatype.Type;
import dev.muster.diagnosis.CallException;
import dev.muster.diagnosis.ErrorClass;
import dev.muster.memory.Memory;
import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import org.jspecify.annotations.Nullable;

/**
 * {@code MPI_Pack_external} and {@code MPI_Unpack_external}. Packed data is the values alone, as
 * {@link External32} has them.
 */
public final class ExternalPacking {
  /** As many elements as fit in this are converted at a time, and at least one. */
  private static final int BATCH_BYTES = 1 << 18;

  private ExternalPacking() {}

  /** Packs into {@code packed} at {@code position}, and returns the position after the data. */
  public static long pack(
      @Nullable String datarep,
      @Nullable Memory data,
      long count,
      Type type,
      @Nullable Memory packed,
      long position) {
    Memory from = PackedData.forReading(Packing.INPUT, data, count, type);
    long bytes = size(datarep, count, type);
    Memory to = Packing.output(packed, position, bytes);
    Type stored = External32.of(type);
    inBatches(
        count,
        type,
        (segment, first, elements) -> {
          Memory batch = Memory.of(segment);
          Memory.copy(from, first * type.bytes(), batch, 0, elements * type.bytes());
          Packing.checkAlive(from, to);
          External32Converter.encode(segment, stored, elements * stored.bytes());
          Memory.copy(batch, 0, to, position + first * stored.bytes(), elements * stored.bytes());
        });
    Packing.checkAlive(from, to);
    return position + bytes;
  }

  /** Unpacks from {@code packed} at {@code position}, and returns the position after the data. */
  public static long unpack(
      @Nullable String datarep,
      @Nullable Memory packed,
      long position,
      @Nullable Memory data,
      long count,
      Type type) {
    Memory to = PackedData.forWriting(Packing.OUTPUT, data, count, type);
    long bytes = size(datarep, count, type);
    Memory from = Packing.input(packed, position, bytes);
    Type stored = External32.of(type);
    inBatches(
        count,
        type,
        (segment, first, elements) -> {
          Memory batch = Memory.of(segment);
          long length = elements * stored.bytes();
          long growth = elements * type.bytes() - length;
          Memory.copy(from, position + first * stored.bytes(), batch, growth, length);
          Packing.checkAlive(from, to);
          long decoded = External32Converter.decode(segment, stored, growth, length);
          Memory.copy(batch, 0, to, first * type.bytes(), decoded);
        });
    Packing.checkAlive(from, to);
    return position + bytes;
  }

  /** Exactly the bytes that {@code count} elements pack to. */
  public static long size(@Nullable String datarep, long count, Type type) {
    if (!"external32".equalsIgnoreCase(datarep)) {
      throw new CallException(
          ErrorClass.UNSUPPORTED_DATAREP,
          "datarep \"" + datarep + "\" is not external32, the only one that data is packed in");
    }
    return Packing.bytes(count, External32.of(type));
  }

  private interface Conversion {
    void convert(MemorySegment batch, long first, long elements);
  }

  private static void inBatches(long count, Type type, Conversion conversion) {
    if (count == 0 || type.bytes() == 0) {
      return;
    }
    long most = Math.clamp(BATCH_BYTES / type.bytes(), 1, count);
    try (Arena arena = Arena.ofConfined()) {
      MemorySegment batch = arena.allocate(most * type.bytes());
      for (long first = 0; first < count; first += most) {
        conversion.convert(batch, first, Math.min(most, count - first));
      }
    }
  }
}

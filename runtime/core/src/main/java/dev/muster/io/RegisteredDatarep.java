package dev.muster.io;

import static java.util.Objects.requireNonNull;

import dev.muster.datatype.ResizedValues;
import dev.muster.datatype.Type;
import dev.muster.datatype.TypeConstructors;
import dev.muster.datatype.packing.Packing;
import dev.muster.diagnosis.CallException;
import dev.muster.diagnosis.ErrorClass;
import dev.muster.memory.Memory;
import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.util.function.LongSupplier;
import java.util.function.ToLongFunction;
import org.jspecify.annotations.Nullable;

/** A data representation of the program's own. Without a conversion, bytes move as they are. */
record RegisteredDatarep(
    String name,
    @Nullable DatarepConversion reading,
    @Nullable DatarepConversion writing,
    ToLongFunction<Type> extents)
    implements Datarep {
  private static final int ALIGNMENT = 16;

  @Override
  public Type stored(Type type) {
    return ResizedValues.of(type, this::extentOf);
  }

  private int extentOf(Type predefined) {
    long extent = call("extent", () -> extents.applyAsLong(predefined));
    if (extent < 1 || extent > Integer.MAX_VALUE) {
      throw new CallException(
          ErrorClass.CONVERSION,
          "the extent function of datarep %s gives %d bytes to a value of %s"
              .formatted(name, extent, predefined));
    }
    return (int) extent;
  }

  @Override
  public boolean converts(boolean writes) {
    return (writes ? writing : reading) != null;
  }

  @Override
  public MemorySegment encode(ProgramData data, Arena arena) {
    MemorySegment file = allocate(data, arena);
    convert(true, data, file, arena);
    return file;
  }

  @Override
  public long decode(ProgramData data, Arena arena, ToLongFunction<MemorySegment> read) {
    MemorySegment file = allocate(data, arena);
    long values = convert(false, data, file.asSlice(0, read.applyAsLong(file)), arena);
    Type inMemory = ResizedValues.of(data.type(), predefined -> (int) predefined.bytes());
    return TypeConstructors.bytesOfBasicElements(inMemory, values);
  }

  private static MemorySegment allocate(ProgramData data, Arena arena) {
    return arena.allocate(Packing.bytes(data.count(), data.stored()), ALIGNMENT);
  }

  /** Converts the whole values that {@code file} has room for, and returns their number. */
  private long convert(boolean writes, ProgramData data, MemorySegment file, Arena arena) {
    DatarepConversion conversion = requireNonNull(writes ? writing : reading);
    Memory buffer = data.buffer().isSegment() ? data.buffer() : copyOf(data.buffer(), arena);
    long values = data.stored().layout().basicElementsIn(file.byteSize());
    for (long done = 0; done < values; done += Integer.MAX_VALUE) {
      long position = done;
      int count = (int) Math.min(Integer.MAX_VALUE, values - done);
      MemorySegment rest = file.asSlice(TypeConstructors.bytesOfBasicElements(data.stored(), done));
      call(
          writes ? "write conversion" : "read conversion",
          () -> {
            conversion.convert(buffer, data.type(), count, rest, position);
            return 0;
          });
    }
    if (!writes && !data.buffer().isSegment()) {
      Memory.copy(buffer, 0, data.buffer(), 0, buffer.size());
    }
    return values;
  }

  private static Memory copyOf(Memory buffer, Arena arena) {
    Memory copy = Memory.of(arena.allocate(buffer.size(), ALIGNMENT));
    Memory.copy(buffer, 0, copy, 0, buffer.size());
    return copy;
  }

  /** Other ranks may be waiting for this one, so even an Error must fail only the call. */
  private long call(String function, LongSupplier call) {
    try {
      return call.getAsLong();
    } catch (CallException e) {
      throw new CallException(e.errorClass(), describe(function) + e.getMessage());
    } catch (RuntimeException | Error e) {
      throw new CallException(ErrorClass.CONVERSION, describe(function) + "threw " + e, e);
    }
  }

  private String describe(String function) {
    return "the " + function + " function of datarep " + name + " ";
  }
}

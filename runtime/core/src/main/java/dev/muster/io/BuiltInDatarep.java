package dev.muster.io;

import dev.muster.datatype.External32;
import dev.muster.datatype.External32Converter;
import dev.muster.datatype.Type;
import dev.muster.memory.Memory;
import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.util.Locale;
import java.util.function.ToLongFunction;
import org.jspecify.annotations.Nullable;

/** The data representations that a program need not register. */
enum BuiltInDatarep implements Datarep {
  NATIVE,
  EXTERNAL32,
  /** What Muster 0.1.0 wrote as external32. It is only read, to migrate such a file. */
  EXTERNAL32_OF_010;

  static @Nullable BuiltInDatarep named(String name) {
    return switch (name.toLowerCase(Locale.ROOT)) {
      case "native", "internal" -> NATIVE;
      case "external32" -> EXTERNAL32;
      case "muster-0.1.0-external32" -> EXTERNAL32_OF_010;
      default -> null;
    };
  }

  @Override
  public Type stored(Type type) {
    return switch (this) {
      case NATIVE -> type;
      case EXTERNAL32 -> External32.of(type);
      case EXTERNAL32_OF_010 -> External32.ofRelease010(type);
    };
  }

  @Override
  public boolean converts(boolean writes) {
    return this != NATIVE;
  }

  @Override
  public MemorySegment encode(ProgramData data, Arena arena) {
    MemorySegment segment = arena.allocate(data.bytes());
    Memory.copy(data.packed(), 0, Memory.of(segment), 0, data.bytes());
    External32Converter.encode(segment, data.stored(), data.fileBytes());
    return segment.asSlice(0, data.fileBytes());
  }

  @Override
  public long decode(ProgramData data, Arena arena, ToLongFunction<MemorySegment> read) {
    MemorySegment segment = arena.allocate(data.bytes());
    long growth = data.bytes() - data.fileBytes();
    long found = read.applyAsLong(segment.asSlice(growth));
    long decoded = External32Converter.decode(segment, data.stored(), growth, found);
    Memory.copy(Memory.of(segment), 0, data.packed(), 0, decoded);
    return decoded;
  }
}

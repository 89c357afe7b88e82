package dev.muster.rma;

import dev.muster.datatype.Type;
import dev.muster.datatype.packing.PackedData;
import dev.muster.memory.Memory;
import org.jspecify.annotations.Nullable;

/** Elements in a buffer of the calling rank. */
public record LocalBuffer(@Nullable Memory buffer, long count, Type type) {
  long bytes() {
    return count * type.bytes();
  }

  Memory read(String name) {
    return PackedData.forReading(name, buffer, count, type);
  }

  Memory write(String name) {
    return PackedData.forWriting(name, buffer, count, type);
  }
}

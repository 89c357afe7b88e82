package dev.muster.rma;

import dev.muster.datatype.Type;

/** Elements in a rank's window. The displacement is in that window's units. */
public record TargetBuffer(int rank, long displacement, long count, Type type) {
  long bytes() {
    return count * type.bytes();
  }
}

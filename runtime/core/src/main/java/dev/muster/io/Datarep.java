package dev.muster.io;

import dev.muster.datatype.Type;
import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.util.function.ToLongFunction;

/** A data representation: how a view's values are stored. */
interface Datarep {
  String name();

  /** A datatype with the sizes and displacements that it has in the file. */
  Type stored(Type type);

  /** Whether data differs in the file and in memory, for a write or a read. */
  boolean converts(boolean writes);

  /** Returns what the file is to hold. */
  MemorySegment encode(ProgramData data, Arena arena);

  /**
   * Has {@code read} fill a segment from the file, and converts as many bytes as that returns.
   * Returns how many packed bytes of the buffer they have filled.
   */
  long decode(ProgramData data, Arena arena, ToLongFunction<MemorySegment> read);
}

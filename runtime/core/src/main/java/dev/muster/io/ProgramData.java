package dev.muster.io;

import dev.muster.datatype.Type;
import dev.muster.memory.Memory;

/**
 * The elements that a read or a write names in the program's memory.
 *
 * @param buffer the memory in which they lie
 * @param packed their packed bytes
 * @param stored their datatype as the file represents it
 */
record ProgramData(Memory buffer, Memory packed, long count, Type type, Type stored) {
  long bytes() {
    return count * type.bytes();
  }

  long fileBytes() {
    return count * stored.bytes();
  }
}

package dev.muster.io;

import dev.muster.datatype.External32Converter;
import dev.muster.datatype.Type;
import dev.muster.diagnosis.CallException;
import dev.muster.diagnosis.ErrorClass;
import dev.muster.memory.Memory;
import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.util.function.ToLongFunction;

/**
 * A read or write that has passed its checks, at a position.
 *
 * @param bytes how many bytes of the file it moves
 * @param dataBytes how many packed bytes of {@code data} those are
 * @param stored its datatype as the file represents it
 */
record CheckedAccess(
    boolean writes,
    FileView view,
    long position,
    long bytes,
    Memory data,
    long dataBytes,
    Type stored) {
  CheckedAccess at(long etype) {
    return new CheckedAccess(
        writes, view, view.position(etype, bytes), bytes, data, dataBytes, stored);
  }

  long etypes() {
    return bytes / view.etypeBytes();
  }

  long end() {
    return position + bytes;
  }

  /** Refuses a value that is too large for the file, before any pointer or rank has moved on. */
  void checkValues() {
    if (writes && bytes < dataBytes) {
      withDatarep(_ -> 0);
    }
  }

  /**
   * Converts the data to or from the view's representation, and has {@code access} move it. Returns
   * how many packed bytes of the buffer were moved.
   */
  long withDatarep(ToLongFunction<CheckedAccess> access) {
    if (view.datarep() == Datarep.NATIVE) {
      return checkAlive(access.applyAsLong(this));
    }
    try (Arena arena = Arena.ofConfined()) {
      MemorySegment segment = arena.allocate(dataBytes);
      if (writes) {
        Memory.copy(data, 0, Memory.of(segment), 0, dataBytes);
        long written = data.isAlive() ? bytes : 0; // other ranks may wait for it even so
        External32Converter.encode(segment, stored, written);
        long _ = access.applyAsLong(over(segment.asSlice(0, written)));
        return checkAlive(dataBytes);
      }
      long growth = dataBytes - bytes;
      long read = access.applyAsLong(over(segment.asSlice(growth)));
      long decoded = External32Converter.decode(segment, stored, growth, read);
      Memory.copy(Memory.of(segment), 0, data, 0, decoded);
      return checkAlive(decoded);
    }
  }

  private CheckedAccess over(MemorySegment converted) {
    long length = converted.byteSize();
    return new CheckedAccess(writes, view, position, length, Memory.of(converted), length, stored);
  }

  /** Returns {@code moved}, unless the buffer is gone. */
  long checkAlive(long moved) {
    if (!data.isAlive()) {
      throw new CallException(
          ErrorClass.BUFFER, "the buffer's arena was closed before the access was complete");
    }
    return moved;
  }
}

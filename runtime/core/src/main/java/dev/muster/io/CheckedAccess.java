package dev.muster.io;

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
 * @param data those bytes; or, until {@link #withDatarep} has converted them, the program's
 */
record CheckedAccess(
    boolean writes, FileView view, long position, long bytes, Memory data, ProgramData program) {
  CheckedAccess at(long etype) {
    return new CheckedAccess(writes, view, view.position(etype, bytes), bytes, data, program);
  }

  long etypes() {
    return bytes / view.etypeBytes();
  }

  long end() {
    return position + bytes;
  }

  /** Refuses a value that is too large for the file, before any pointer or rank has moved on. */
  void checkValues() {
    if (writes && bytes < program.bytes() && view.datarep() instanceof BuiltInDatarep) {
      withDatarep(_ -> 0);
    }
  }

  /**
   * Converts the data to or from the view's representation, and has {@code access} move it. Returns
   * how many packed bytes of the buffer were moved.
   */
  long withDatarep(ToLongFunction<CheckedAccess> access) {
    Datarep datarep = view.datarep();
    if (!datarep.converts(writes)) {
      return checkAlive(access.applyAsLong(this));
    }
    try (Arena arena = Arena.ofConfined()) {
      if (!writes) {
        return checkAlive(datarep.decode(program, arena, file -> access.applyAsLong(over(file))));
      }
      MemorySegment encoded;
      try {
        encoded = datarep.encode(program, arena);
        checkAlive(0);
      } catch (CallException e) {
        long _ = access.applyAsLong(over(MemorySegment.NULL)); // other ranks may wait for it
        throw e;
      }
      long _ = access.applyAsLong(over(encoded));
      return checkAlive(program.bytes());
    }
  }

  private CheckedAccess over(MemorySegment converted) {
    return new CheckedAccess(
        writes, view, position, converted.byteSize(), Memory.of(converted), program);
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

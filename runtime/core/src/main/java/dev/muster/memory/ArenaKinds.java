package dev.muster.memory;

import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.nio.ByteBuffer;
import java.util.List;
import java.util.Set;

/** Tells which kind of arena a segment belongs to. */
final class ArenaKinds {
  /** This thread is never started, so it owns no arena. */
  private static final Thread NO_OWNER = new Thread(null, null, "no-owner", 0, false);

  /** The JDK has no method that says so, but it has a class for each kind of scope. */
  private static final Set<Class<?>> UNCLOSEABLE =
      Set.copyOf(
          List.of(
              Arena.global().scope().getClass(),
              Arena.ofAuto().scope().getClass(),
              MemorySegment.ofArray(new byte[0]).scope().getClass(),
              MemorySegment.ofBuffer(ByteBuffer.allocateDirect(0)).scope().getClass()));

  private ArenaKinds() {}

  /** Whether nobody can close the segment's arena. */
  static boolean isUncloseable(MemorySegment segment) {
    return UNCLOSEABLE.contains(segment.scope().getClass());
  }

  static boolean isConfined(MemorySegment segment) {
    return !segment.isAccessibleBy(NO_OWNER);
  }
}

package dev.muster.launcher.os;

import static java.lang.foreign.ValueLayout.JAVA_LONG;

import dev.muster.os.Libc;
import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.util.OptionalLong;

/** The limit of {@code ulimit -v} on this process, which its children inherit. */
public final class AddressSpace {
  private static final int RLIMIT_AS = 9;

  private AddressSpace() {}

  /** The limit in bytes, if there is one. */
  public static OptionalLong limit() {
    try (Arena arena = Arena.ofConfined()) {
      MemorySegment limits = arena.allocate(2 * Long.BYTES, Long.BYTES);
      Libc.check("getrlimit", RLIMIT_AS, limits.address());
      long soft = limits.get(JAVA_LONG, 0);
      return soft < 0 ? OptionalLong.empty() : OptionalLong.of(soft);
    }
  }
}

package dev.muster.launcher.os;

import static dev.muster.launcher.os.NativeBuffers.address;

import dev.muster.os.Libc;
import java.nio.ByteBuffer;
import java.util.OptionalLong;

/** The limit of {@code ulimit -v} on this process, which its children inherit. */
public final class AddressSpace {
  private static final int RLIMIT_AS = 9;

  private AddressSpace() {}

  /** The limit in bytes, if there is one. */
  public static OptionalLong limit() {
    try (NativeBuffers memory = new NativeBuffers()) {
      ByteBuffer limits = memory.allocate(2 * Long.BYTES);
      Libc.check("getrlimit", RLIMIT_AS, address(limits));
      long soft = limits.getLong(0);
      return soft < 0 ? OptionalLong.empty() : OptionalLong.of(soft);
    }
  }
}

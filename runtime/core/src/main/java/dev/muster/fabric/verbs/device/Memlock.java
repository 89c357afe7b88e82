package dev.muster.fabric.verbs.device;

import static dev.muster.fabric.verbs.ibv.VerbsAbi.LIMIT_HARD;
import static dev.muster.fabric.verbs.ibv.VerbsAbi.LIMIT_SOFT;
import static dev.muster.fabric.verbs.ibv.VerbsAbi.RLIMIT_MEMLOCK;
import static dev.muster.fabric.verbs.ibv.VerbsAbi.STRUCT_BYTES;

import dev.muster.os.Libc;
import dev.muster.os.ProcStatus;
import java.io.IOException;
import java.lang.foreign.Arena;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HexFormat;

/** How much memory this process may pin. */
final class Memlock {
  private static final String CAPABILITIES = "CapEff:";
  private static final int CAP_IPC_LOCK = 14;

  private Memlock() {}

  /** Raises the soft limit to the hard one, and returns it in bytes. */
  static long raise() {
    if (isExempt()) {
      return Long.MAX_VALUE;
    }
    try (Arena arena = Arena.ofConfined()) {
      long limits = arena.allocate(STRUCT_BYTES, 8).address();
      Libc.call("getrlimit", RLIMIT_MEMLOCK, limits);
      long soft = LIMIT_SOFT.get(limits);
      LIMIT_SOFT.set(limits, LIMIT_HARD.get(limits));
      long limit =
          Libc.call("setrlimit", RLIMIT_MEMLOCK, limits) == 0 ? LIMIT_HARD.get(limits) : soft;
      return limit < 0 ? Long.MAX_VALUE : limit;
    }
  }

  /** IPC_LOCK lifts the limit, but only in the host's own user namespace, which maps every user. */
  private static boolean isExempt() {
    try {
      long held = HexFormat.fromHexDigitsToLong(ProcStatus.field("self", CAPABILITIES));
      return (held >> CAP_IPC_LOCK & 1) != 0
          && Files.readString(Path.of("/proc/self/uid_map")).contains(" 4294967295");
    } catch (IOException noProc) {
      return false;
    }
  }
}

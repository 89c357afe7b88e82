package dev.muster.launcher.os;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;

/** What another process would do with a signal, as /proc shows it. */
public final class SignalDispositions {
  /** Only glibc itself blocks this signal, when it blocks all for a moment to start a thread. */
  private static final int SIGCANCEL = 32;

  private SignalDispositions() {}

  /** Whether it has a handler for the signal, or collects it with sigwait or signalfd. */
  public static boolean handles(int pid, int signal) {
    try {
      String status = read(pid, "status");
      return has(status, "SigCgt", signal)
          || (has(status, "SigBlk", signal) && !has(status, "SigBlk", SIGCANCEL))
          // For the time of a sigwait, the kernel shows its signals as not blocked.
          || read(pid, "wchan").contains("sigtimedwait");
    } catch (IOException ended) {
      return false;
    }
  }

  private static boolean has(String status, String set, int signal) {
    int start = status.indexOf("\n" + set + ":\t") + set.length() + 3;
    return (Long.parseUnsignedLong(status, start, start + 16, 16) >>> (signal - 1) & 1) != 0;
  }

  private static String read(int pid, String file) throws IOException {
    return Files.readString(Path.of("/proc/" + pid, file), ISO_8859_1);
  }
}

package dev.muster.os;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.io.FileInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;

/** Reads {@code /proc/PID/status} and {@code stat}. */
public final class ProcStatus {
  private static final int PF_FORKNOEXEC = 0x40;

  /** The place of the flags among the fields of {@code stat} that follow the name. */
  private static final int FLAGS = 6;

  private ProcStatus() {}

  /** Whether this process is a child of fork that still runs its parent's program. */
  public static boolean isForkedWithoutExec() {
    try (InputStream in = new FileInputStream("/proc/self/stat")) {
      String stat = new String(in.readAllBytes(), ISO_8859_1);
      String[] fields = stat.substring(stat.lastIndexOf(") ") + 2).split(" ", -1);
      return (Long.parseLong(fields[FLAGS]) & PF_FORKNOEXEC) != 0;
    } catch (IOException unknown) {
      return false;
    }
  }

  /**
   * The value of one line.
   *
   * @param process a directory in /proc, such as {@code self}
   * @param label with its colon
   */
  public static String field(String process, String label) throws IOException {
    for (String line : Files.readAllLines(Path.of("/proc", process, "status"), ISO_8859_1)) {
      if (line.startsWith(label)) {
        return line.substring(label.length()).strip();
      }
    }
    throw new IOException("this kernel does not give " + label);
  }
}

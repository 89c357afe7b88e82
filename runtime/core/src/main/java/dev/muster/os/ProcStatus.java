package dev.muster.os;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;

/** Reads {@code /proc/PID/status}. */
public final class ProcStatus {
  private ProcStatus() {}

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

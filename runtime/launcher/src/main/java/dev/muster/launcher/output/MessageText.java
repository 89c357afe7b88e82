package dev.muster.launcher.output;

import dev.muster.launcher.protocol.JobFailure;
import java.util.List;

/** Formats mpiexec's messages, for the terminal and for the termination log. */
public final class MessageText {
  private MessageText() {}

  /**
   * Returns the diagnosis on one line, with the failure's notes and the end of the rank's stderr
   * under it.
   */
  public static String of(JobFailure failure) {
    String stderr = failure.stderr();
    return block(failure.diagnosis().text(), failure.notes())
        + (stderr.isEmpty()
            ? ""
            : "\n  Its stderr ended with:\n" + stderr.indent(4).stripTrailing());
  }

  /** Returns a headline, with the other lines indented under it. */
  public static String block(String headline, List<String> lines) {
    StringBuilder block = new StringBuilder(oneLine(headline));
    lines.forEach(line -> block.append("\n  ").append(oneLine(line)));
    return block.toString();
  }

  /**
   * Escapes control characters, so that text from users or other hosts cannot break a line or
   * control a terminal.
   */
  public static String oneLine(String text) {
    StringBuilder line = new StringBuilder();
    for (int i = 0; i < text.length(); i++) {
      char c = text.charAt(i);
      if (Character.isISOControl(c)) {
        line.append("\\x").append(Character.forDigit(c >> 4, 16));
        line.append(Character.forDigit(c & 15, 16));
      } else {
        line.append(c);
      }
    }
    return line.toString();
  }
}

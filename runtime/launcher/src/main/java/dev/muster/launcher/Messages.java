package dev.muster.launcher;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.muster.launcher.job.Report;

/** What the programs say outside a job: one line on stderr, in UTF-8 whatever the locale. */
final class Messages {
  private Messages() {}

  static void print(String program, String text) {
    System.err.writeBytes((program + ": " + Report.oneLine(text) + "\n").getBytes(UTF_8));
    System.err.flush();
  }
}

package dev.muster.launcher.output;

import static java.nio.charset.StandardCharsets.UTF_8;

/** Prints a message outside a job. It is one line on stderr, in UTF-8 whatever the locale. */
public final class Messages {
  private Messages() {}

  public static void print(String program, String text) {
    System.err.writeBytes((program + ": " + MessageText.oneLine(text) + "\n").getBytes(UTF_8));
    System.err.flush();
  }
}

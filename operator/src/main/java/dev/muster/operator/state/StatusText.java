package dev.muster.operator.state;

import org.jspecify.annotations.Nullable;

/** Shapes the text of the messages that go into a job's status. */
public final class StatusText {
  private static final int LONGEST_MESSAGE = 4096;

  private StatusText() {}

  /**
   * Cuts a message to its limit, between whole characters. The API server would store half a
   * character as another one, and the status would then differ at every reconciliation.
   */
  public static String truncate(String message) {
    StringBuilder kept = new StringBuilder();
    message
        .codePoints()
        .limit(LONGEST_MESSAGE)
        .map(point -> Character.getType(point) == Character.SURROGATE ? '?' : point)
        .forEach(kept::appendCodePoint);
    return kept.toString();
  }

  /** Ends a sentence, with a kubelet's message if there is one. */
  public static String endSentence(@Nullable String message) {
    return message == null || message.isBlank() ? "." : ": " + message.strip();
  }
}

package dev.muster.settings;

/** Reads a whole number with no regular expression, the first of which takes milliseconds. */
public final class Digits {
  private Digits() {}

  /** The value of one to {@code most} ASCII digits, of which there may be nine; or else -1. */
  public static int parse(String text, int most) {
    if (text.isEmpty() || text.length() > most) {
      return -1;
    }
    int value = 0;
    for (int i = 0; i < text.length(); i++) {
      char digit = text.charAt(i);
      if (digit < '0' || digit > '9') {
        return -1;
      }
      value = 10 * value + (digit - '0');
    }
    return value;
  }
}

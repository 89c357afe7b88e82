package dev.muster.launcher.agent.diagnosis;

import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Searches what a program has printed. */
public final class WholeLines {
  private WholeLines() {}

  /** Returns a matcher that finds the pattern only where it spans whole lines of the text. */
  public static Matcher matching(String pattern, String text) {
    return Pattern.compile("^" + pattern + "$", Pattern.MULTILINE).matcher(text);
  }
}

package dev.muster.launcher.options;

import dev.muster.launcher.hosts.TextFile;
import dev.muster.launcher.protocol.Limits;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;

/**
 * Splits a {@code -configfile} into lines of words. Quotes group words, a word that begins with
 * {@code #} begins a comment, and a backslash at the end of a line joins the next to it. Nothing is
 * expanded.
 */
final class ConfigFile {
  static final TextFile FILE = new TextFile("config file", "BadUsage", Limits.CONFIG_FILE_BYTES);

  private ConfigFile() {}

  static void split(String file, String text, Consumer<ArgumentReader> onLine) {
    List<String> words = new ArrayList<>();
    String where = "";
    int number = 0;
    for (String line : FILE.lines(file, text)) {
      number++;
      String here = file + ", line " + number + ": ";
      where = words.isEmpty() ? here : where;
      if (!addWords(line, words, here) && !words.isEmpty()) {
        onLine.accept(new ArgumentReader(words, where));
        words.clear();
      }
    }
    if (!words.isEmpty()) {
      onLine.accept(new ArgumentReader(words, where));
    }
  }

  /** Returns whether the line goes on in the next. */
  private static boolean addWords(String line, List<String> words, String where) {
    int end = line.length();
    while (end > 0 && isSpace(line.charAt(end - 1))) {
      end--;
    }
    boolean joined = end > 0 && line.charAt(end - 1) == '\\';
    end -= joined ? 1 : 0;
    int at = 0;
    while (at < end) {
      if (isSpace(line.charAt(at))) {
        at++;
      } else if (line.charAt(at) == '#') {
        return false;
      } else {
        StringBuilder word = new StringBuilder();
        while (at < end && !isSpace(line.charAt(at))) {
          at = addPart(line, at, word, where);
        }
        if (word.indexOf("\uFFFD") >= 0) {
          throw FILE.error(
              where + TextFile.quote(word.toString()) + " is not UTF-8.",
              "Save the file as UTF-8.");
        }
        words.add(word.toString());
      }
    }
    return joined;
  }

  /** Adds one character, or all between two quotes, and returns where the next part begins. */
  private static int addPart(String line, int at, StringBuilder word, String where) {
    char first = line.charAt(at);
    if (first != '"' && first != '\'') {
      word.append(first);
      return at + 1;
    }
    int close = line.indexOf(first, at + 1);
    if (close < 0) {
      throw FILE.error(where + "the quote " + first + " is not closed.", "");
    }
    word.append(line, at + 1, close);
    return close + 1;
  }

  private static boolean isSpace(char c) {
    return Character.isWhitespace(c) || Character.isSpaceChar(c);
  }
}

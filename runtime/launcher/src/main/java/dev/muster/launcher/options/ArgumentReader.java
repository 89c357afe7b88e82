package dev.muster.launcher.options;

import static dev.muster.launcher.hosts.TextFile.quote;

import dev.muster.diagnosis.DiagnosedException;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.Map;

/** What is left to read of a command line, or of a line of a config file. */
final class ArgumentReader {
  private final Deque<String> remaining;
  private final String errorPrefix;

  /**
   * Starts at the first word.
   *
   * @param errorPrefix what an error begins with
   */
  ArgumentReader(List<String> words, String errorPrefix) {
    remaining = new ArrayDeque<>(words);
    this.errorPrefix = errorPrefix;
  }

  /** Returns a reader of other words, whose errors name the same place. */
  ArgumentReader with(List<String> words) {
    return new ArgumentReader(words, errorPrefix);
  }

  boolean isEmpty() {
    return remaining.isEmpty();
  }

  int size() {
    return remaining.size();
  }

  /** Returns the next word without taking it, or an empty string at the end. */
  String peek() {
    return remaining.isEmpty() ? "" : remaining.getFirst();
  }

  String take() {
    return remaining.removeFirst();
  }

  void putBack(String word) {
    remaining.addFirst(word);
  }

  boolean atNumber() {
    return parseNumber(peek()) >= 0;
  }

  String takeValue(String option, String expected) {
    if (peek().isEmpty()) {
      throw usageError(option + " needs " + expected + ".", "");
    }
    return take();
  }

  int takeNumber(String option, int least, int most) {
    String expected = "a whole number from " + least + " to " + most;
    String value = takeValue(option, expected);
    int number = parseNumber(value);
    if (number < least || number > most) {
      throw badValue(option, expected, value);
    }
    return number;
  }

  /** Reads {@code NAME VALUE} or {@code NAME=VALUE} into the variables. */
  void takeVariable(String option, Map<String, String> variables) {
    String expected = "a name and a value";
    String first = takeValue(option, expected);
    int equals = first.indexOf('=');
    if (equals > 0) {
      variables.put(first.substring(0, equals), first.substring(equals + 1));
    } else if (equals < 0 && !isEmpty()) {
      variables.put(first, take());
    } else {
      throw badValue(option, expected, first);
    }
  }

  DiagnosedException badValue(String option, String expected, String value) {
    return usageError(option + " needs " + expected + ", not " + quote(value) + ".", "");
  }

  DiagnosedException usageError(String evidence, String remedy) {
    return new DiagnosedException("BadUsage", errorPrefix + evidence, remedy);
  }

  /** Returns -1 if the word is not a whole number of at most nine digits. */
  static int parseNumber(String word) {
    return word.strip().matches("\\d{1,9}") ? Integer.parseInt(word.strip()) : -1;
  }
}

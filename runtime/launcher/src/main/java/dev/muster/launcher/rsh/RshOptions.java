package dev.muster.launcher.rsh;

import dev.muster.diagnosis.DiagnosedException;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.Optional;

/**
 * The command line of {@code muster rsh}, which is that of OpenSSH's ssh. Options may also follow
 * the host, as they may there.
 *
 * @param host as it was written; empty if there is none
 * @param command the words, joined as ssh joins them; empty for a shell that reads stdin
 * @param problem what is wrong with the options, which a real ssh might still accept
 */
record RshOptions(
    String host,
    String command,
    boolean readsInput,
    boolean background,
    Optional<String> keyFile,
    Optional<String> hostfile,
    Optional<String> problem) {
  static final String HELP =
      """
      Usage: muster rsh [OPTION...] HOST [COMMAND...]
      Runs COMMAND in a shell on HOST, as ssh would, through the host's agent. In an MPIJob's
      launcher, HOST is a worker's name or address, and no option is needed.
        -n               Give the command an empty stdin.
        -f               Go to the background. Implies -n.
        -pwdfile FILE    The key of the host's agent service (default: MUSTER_SECRET_FILE).
        -hostfile FILE   Find the host's address and port there (default: MUSTER_HOSTFILE).
      The options of ssh that concern logins, such as -o, -p, -l and -i, are accepted and ignored.
      The exit code is the command's, or 255 if muster rsh itself fails.
      """;

  private static final String IGNORED = "46AaCgKkMqTtvXxYy";
  private static final String IGNORED_WITH_VALUE = "BbcEeFIiJlmoPpS";
  private static final String UNSUPPORTED_WITH_VALUE = "DLOQRWw";

  static RshOptions parse(List<String> arguments) {
    Deque<String> words = new ArrayDeque<>(arguments);
    String host = "";
    String switches = "";
    Optional<String> keyFile = Optional.empty();
    Optional<String> hostfile = Optional.empty();
    Optional<String> problem = Optional.empty();
    boolean optionsEnded = false;
    while (!words.isEmpty()) {
      boolean isOption = !optionsEnded && words.getFirst().matches("(?s)-.+");
      if (!isOption && !host.isEmpty()) {
        break;
      }
      String word = words.removeFirst();
      if (!isOption) {
        host = word;
      } else if (word.equals("--")) {
        optionsEnded = true;
      } else if (word.matches("--?pwdfile")) {
        keyFile = Optional.of(value(word, words));
      } else if (word.matches("--?hostfile")) {
        hostfile = Optional.of(value(word, words));
      } else {
        String letters = letters(word, words);
        switches = switches.concat(letters);
        if (word.startsWith("--")
            || !letters.matches("[nf" + IGNORED + IGNORED_WITH_VALUE + "]*")) {
          problem = problem.or(() -> Optional.of("The option " + word + " is not supported."));
        }
      }
    }
    boolean background = switches.contains("f");
    return new RshOptions(
        host,
        String.join(" ", words),
        !background && !switches.contains("n"),
        background,
        keyFile,
        hostfile,
        host.isEmpty() ? problem.or(() -> Optional.of("No host was given.")) : problem);
  }

  /** Returns the options in a word such as {@code -qp22}, and takes the value of the last. */
  private static String letters(String word, Deque<String> words) {
    for (int i = 1; i < word.length() && !word.startsWith("--"); i++) {
      if ((IGNORED_WITH_VALUE + UNSUPPORTED_WITH_VALUE).indexOf(word.charAt(i)) >= 0) {
        if (i + 1 == word.length()) {
          value(word, words);
        }
        return word.substring(1, i + 1);
      }
    }
    return word.substring(1);
  }

  private static String value(String option, Deque<String> words) {
    if (words.isEmpty()) {
      throw usageError(option + " needs a value.");
    }
    return words.removeFirst();
  }

  static DiagnosedException usageError(String evidence) {
    return new DiagnosedException("BadUsage", evidence, "See muster rsh --help.");
  }
}

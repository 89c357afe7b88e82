package dev.muster.cli.local;

import static java.util.Objects.requireNonNullElse;

import dev.muster.diagnosis.DiagnosedException;
import io.fabric8.kubernetes.api.model.EnvVar;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Expands a container's variables and command as the kubelet does. {@code $(NAME)} refers to an
 * earlier variable.
 */
final class ContainerEnvironment {
  private static final Pattern REFERENCE = Pattern.compile("\\$\\$|\\$\\(([^)]{0,1024})\\)");

  /** Linux's limit on one argument, or one variable with its name. */
  private static final int MAX_VARIABLE = 128 << 10;

  private ContainerEnvironment() {}

  /**
   * The variables that a job sets.
   *
   * @param inherited this process's environment, which stands in for each {@code valueFrom}
   */
  static Map<String, String> of(List<EnvVar> env, String home, Map<String, String> inherited) {
    Map<String, String> values = new LinkedHashMap<>(Map.of("MUSTER_HOME", home));
    for (EnvVar variable : env) {
      String name = requireNonNullElse(variable.getName(), "");
      if (!name.matches("[ -<>-~]+")) {
        throw wrong(subject(name), "needs a name of printable ASCII characters other than =");
      }
      if (variable.getValueFrom() == null) {
        String text = requireNonNullElse(variable.getValue(), "");
        values.put(name, expand(subject(name), text, name.length() + 1, values));
      } else if (inherited.containsKey(name)) {
        values.put(name, inherited.get(name));
      }
    }
    return values;
  }

  /** A command's words, in which a reference may be to any of the container's variables. */
  static List<String> expand(List<String> words, Map<String, String> values) {
    return words.stream()
        .map(word -> expand("spec.launcherTemplate: a word of the command", word, 0, values))
        .toList();
  }

  private static String expand(
      String subject, String text, int nameLength, Map<String, String> values) {
    StringBuilder value = new StringBuilder();
    Matcher reference = REFERENCE.matcher(text);
    while (value.length() < MAX_VARIABLE && reference.find()) {
      String meant =
          reference.group(1) == null
              ? "$"
              : values.getOrDefault(reference.group(1), reference.group());
      reference.appendReplacement(value, Matcher.quoteReplacement(meant));
    }
    if (nameLength + reference.appendTail(value).length() + 1 > MAX_VARIABLE) {
      throw wrong(subject, "is longer than the 128 KiB that Linux allows");
    }
    if (value.indexOf("\0") >= 0) {
      throw wrong(subject, "holds a NUL character");
    }
    return value.toString();
  }

  private static String subject(String variable) {
    return "env: the variable \"" + variable + "\"";
  }

  private static DiagnosedException wrong(String subject, String problem) {
    return new DiagnosedException("BadManifest", subject + " " + problem + ".", "");
  }
}

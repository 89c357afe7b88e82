package dev.muster.cli.local;

import static java.util.Objects.requireNonNullElse;

import dev.muster.cli.manifest.ConfigData;
import dev.muster.diagnosis.DiagnosedException;
import io.fabric8.kubernetes.api.model.Container;
import io.fabric8.kubernetes.api.model.EnvFromSource;
import io.fabric8.kubernetes.api.model.EnvVar;
import io.fabric8.kubernetes.api.model.EnvVarSource;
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
   * The variables that a job sets. Those of {@code env} win over those of {@code envFrom}.
   *
   * @param inherited this process's environment, which stands in for each {@code valueFrom} that
   *     the manifest does not supply
   */
  static Map<String, String> of(
      Container container, ConfigData config, String home, Map<String, String> inherited) {
    Map<String, String> values = new LinkedHashMap<>();
    for (EnvFromSource source : container.getEnvFrom()) {
      config.variables(source).orElse(Map.of()).forEach((name, value) -> put(values, name, value));
    }
    values.put("MUSTER_HOME", home);
    for (EnvVar variable : container.getEnv()) {
      String name = requireNonNullElse(variable.getName(), "");
      EnvVarSource source = variable.getValueFrom();
      if (source == null) {
        String text = requireNonNullElse(variable.getValue(), "");
        put(values, name, expand(subject(name), text, values));
      } else if (config.has(source)) {
        config.value(source).ifPresent(value -> put(values, name, value));
      } else if (inherited.containsKey(name)) {
        put(values, name, inherited.get(name));
      }
    }
    return values;
  }

  private static void put(Map<String, String> values, String name, String value) {
    if (!name.matches("[ -<>-~]+")) {
      throw wrong(subject(name), "needs a name of printable ASCII characters other than =");
    }
    check(subject(name), name + "=" + value);
    values.put(name, value);
  }

  /** A command's words, in which a reference may be to any of the container's variables. */
  static List<String> expand(List<String> words, Map<String, String> values) {
    return words.stream()
        .map(word -> expand("spec.launcherTemplate: a word of the command", word, values))
        .toList();
  }

  private static String expand(String subject, String text, Map<String, String> values) {
    StringBuilder value = new StringBuilder();
    Matcher reference = REFERENCE.matcher(text);
    while (value.length() < MAX_VARIABLE && reference.find()) {
      String meant =
          reference.group(1) == null
              ? "$"
              : values.getOrDefault(reference.group(1), reference.group());
      reference.appendReplacement(value, Matcher.quoteReplacement(meant));
    }
    String expanded = reference.appendTail(value).toString();
    check(subject, expanded);
    return expanded;
  }

  private static void check(String subject, String text) {
    if (text.length() >= MAX_VARIABLE) {
      throw wrong(subject, "is longer than the 128 KiB that Linux allows");
    }
    if (text.indexOf('\0') >= 0) {
      throw wrong(subject, "holds a NUL character");
    }
  }

  private static String subject(String variable) {
    return "env: the variable \"" + variable + "\"";
  }

  private static DiagnosedException wrong(String subject, String problem) {
    return new DiagnosedException("BadManifest", subject + " " + problem + ".", "");
  }
}

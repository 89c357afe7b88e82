package dev.muster.settings;

import dev.muster.diagnosis.Diagnosis;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.StringJoiner;
import java.util.TreeMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Reads the variables of other MPIs from an environment, by the {@link OtherMpiRule}s. It changes
 * no variable, because a program that runs on another MPI must find them as the user set them. A
 * value that matches no rule is ignored.
 */
public final class OtherMpiVariables {
  private static final String FABRICS = "I_MPI_FABRICS";
  private static final String FALLBACK = "I_MPI_FALLBACK";

  /**
   * A setting's value, from other variables.
   *
   * @param sources those variables, with their values
   */
  public record Translation(String value, Map<String, String> sources) {
    /** Names the sources, as in {@code I_MPI_FABRICS=shm:ofa and I_MPI_FALLBACK=0}. */
    public String origin() {
      StringJoiner origin = new StringJoiner(" and ");
      sources.forEach((name, text) -> origin.add(name + "=" + text));
      return origin.toString();
    }
  }

  private OtherMpiVariables() {}

  /**
   * The value that other MPIs' variables give a setting. It is empty if they give none, or if the
   * user set the setting itself.
   */
  public static Optional<Translation> of(Map<String, String> environment, Setting setting) {
    if (!text(environment, setting.variable()).isEmpty()) {
      return Optional.empty();
    }
    for (OtherMpiRule rule : OtherMpiRule.values()) {
      if (rule.setting() == setting) {
        for (String name : names(rule, environment)) {
          Matcher value = matcher(rule.pattern(), text(environment, name));
          if (value.matches()) {
            return Optional.of(translate(rule, name, value, environment));
          }
        }
      }
    }
    return Optional.empty();
  }

  /** Whether a rule reads this variable. */
  public static boolean isMapped(String name) {
    for (OtherMpiRule rule : OtherMpiRule.values()) {
      if (rule.variables().contains(name)) {
        return true;
      }
    }
    return name.equals(FALLBACK) || isInterface(name);
  }

  /** The variables of Intel MPI and libfabric that are set, but give no setting its value. */
  public static List<String> ignored(Map<String, String> environment) {
    Set<String> used = new HashSet<>();
    for (Setting setting : Setting.values()) {
      of(environment, setting).ifPresent(found -> used.addAll(found.sources().keySet()));
    }
    return environment.keySet().stream()
        .filter(name -> name.startsWith("I_MPI_") || name.startsWith("FI_") || isMapped(name))
        .filter(name -> !used.contains(name))
        .sorted()
        .toList();
  }

  /**
   * If a diagnosis names a setting whose value was translated, adds which variables it came from.
   */
  public static Diagnosis explain(Diagnosis diagnosis, Map<String, String> environment) {
    StringBuilder remedy = new StringBuilder(diagnosis.remedy());
    for (Setting setting : Setting.values()) {
      if (Pattern.compile(setting.variable() + "\\b").matcher(diagnosis.text()).find()) {
        of(environment, setting)
            .map(found -> sentence(setting, found))
            .filter(sentence -> !diagnosis.remedy().contains(sentence))
            .ifPresent(sentence -> remedy.append(' ').append(sentence));
      }
    }
    return new Diagnosis(diagnosis.reason(), diagnosis.evidence(), remedy.toString().strip());
  }

  public static String sentence(Setting setting, Translation found) {
    return setting.variable() + "=" + found.value() + " comes from " + found.origin() + ".";
  }

  private static Translation translate(
      OtherMpiRule rule, String name, Matcher matched, Map<String, String> environment) {
    Map<String, String> sources = new TreeMap<>(Map.of(name, matched.group()));
    boolean strict = rule.isStrictByDefault();
    String fallback = text(environment, FALLBACK);
    if (!rule.replacement(true).equals(rule.replacement(false))
        && matcher(OtherMpiRule.ON + "|" + OtherMpiRule.OFF, fallback).matches()) {
      strict = matcher(OtherMpiRule.OFF, fallback).matches();
      sources.put(FALLBACK, fallback);
    }
    StringBuilder replaced = new StringBuilder();
    matched.appendReplacement(replaced, rule.replacement(strict));
    String value = replaced.toString();
    String fabrics = text(environment, FABRICS);
    if (rule.setting() == Setting.FABRICS && matcher("(\\w+:)?ofi", fabrics).matches()) {
      // It leaves the choice to the provider, and without "shm:" it also turns shm off.
      sources.put(FABRICS, fabrics);
      if (!fabrics.toLowerCase(Locale.ROOT).startsWith("shm:")) {
        value = value.equals("auto") ? "auto:verbs,tcp" : value.replace("shm,", "");
      }
    }
    return new Translation(value, sources);
  }

  /**
   * The rule's variables that are set. The interface of the chosen libfabric provider comes first.
   */
  private static List<String> names(OtherMpiRule rule, Map<String, String> environment) {
    List<String> names = new ArrayList<>();
    if (rule == OtherMpiRule.INTERFACE) {
      String provider = text(environment, "FI_PROVIDER").split(";", -1)[0];
      names.add("FI_" + provider.toUpperCase(Locale.ROOT) + "_IFACE");
    }
    for (String variable : rule.variables()) {
      if (variable.contains("*")) {
        List<String> any = new ArrayList<>();
        for (String name : environment.keySet()) {
          if (isInterface(name)) {
            any.add(name);
          }
        }
        any.sort(null);
        names.addAll(any);
      } else {
        names.add(variable);
      }
    }
    names.retainAll(environment.keySet());
    return names;
  }

  private static boolean isInterface(String name) {
    return name.startsWith("FI_") && name.endsWith("_IFACE");
  }

  private static Matcher matcher(String pattern, String text) {
    return Pattern.compile(pattern, Pattern.CASE_INSENSITIVE).matcher(text);
  }

  private static String text(Map<String, String> environment, String name) {
    return environment.getOrDefault(name, "").strip();
  }
}

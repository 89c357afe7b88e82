package dev.muster.generator;

import static java.util.stream.Collectors.joining;

import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * One function of the library.
 *
 * @param section the heading above it in the table, which names the Java class that implements it
 * @param name its name with the prefix, such as {@code MPI_Send}
 * @param method the Java method that implements it
 * @param leadingConstants the constants of that class that are passed before the parameters
 * @param trailingArguments the literals that are passed after the parameters
 */
record Function(
    String section,
    String name,
    List<Parameter> parameters,
    Set<String> flags,
    String method,
    List<String> leadingConstants,
    List<String> trailingArguments) {
  /** Returns the functions that a row of the table stands for. */
  static List<Function> parse(String section, List<String> words) {
    String name = words.getFirst();
    String method = camelCase(name.replace("MPIX_", ""));
    List<String> leadingConstants = new ArrayList<>();
    List<Parameter> parameters = new ArrayList<>();
    Set<String> flags = new HashSet<>();
    for (int i = 1; i < words.size(); i++) {
      String word = words.get(i);
      if (word.startsWith("+")) {
        flags.add(word);
      } else if (word.startsWith("=")) {
        List<String> call = Pattern.compile("[(,)]").splitAsStream(word.substring(1)).toList();
        method = call.getFirst();
        call.stream().skip(1).forEach(constant -> leadingConstants.add(constant));
      } else if (!word.equals("->")) {
        parameters.add(Parameter.parse(word, words.get(i - 1).equals("->")));
      }
    }
    if (name.startsWith("T_")) {
      flags.addAll(List.of("+nohandler", "+nofortran"));
    }
    Function plain =
        new Function(
            section, withPrefix(name), parameters, flags, method, leadingConstants, List.of());
    List<Function> forms = plain.forms();
    return flags.contains("+c")
        ? forms.stream().flatMap(form -> Stream.of(form, form.large())).toList()
        : forms;
  }

  /** The tables leave out the prefix MPI_, but not MPIX_. */
  static String withPrefix(String name) {
    return name.startsWith("MPIX_") ? name : "MPI_" + name;
  }

  /** Returns the blocking function, and the nonblocking and persistent ones if it has them. */
  private List<Function> forms() {
    if (!flags.contains("+I")) {
      return List.of(this);
    }
    int prefix = name.indexOf('_') + 1;
    String nonblocking =
        name.substring(0, prefix) + "I" + name.substring(prefix).toLowerCase(Locale.ROOT);
    Parameter request = Parameter.parse("request:Operation", true);
    if (!flags.contains("+P")) {
      return List.of(form(name, "true"), form(nonblocking, "false", request));
    }
    String mode = "dev.muster.context.CollectiveMode.";
    return List.of(
        form(name, mode + "BLOCKING"),
        form(nonblocking, mode + "NONBLOCKING", request),
        form(
            name + "_init",
            mode + "PERSISTENT",
            Parameter.parse("_info:Info?", false),
            Parameter.parse("request:Persistent", true)));
  }

  private Function form(String formName, String trailingArgument, Parameter... more) {
    List<Parameter> all = Stream.concat(parameters.stream(), Stream.of(more)).toList();
    return new Function(
        section, formName, all, flags, method, leadingConstants, List.of(trailingArgument));
  }

  private Function large() {
    return new Function(
        section, name + "_c", parameters, flags, method, leadingConstants, trailingArguments);
  }

  private static String camelCase(String name) {
    return Pattern.compile("_(.)")
        .matcher(name.toLowerCase(Locale.ROOT))
        .replaceAll(part -> part.group(1).toUpperCase(Locale.ROOT));
  }

  boolean isLarge() {
    return name.endsWith("_c");
  }

  /** The standard ABI lacks the functions that MPI 3 removed, and the extensions. */
  boolean isIn(Abi abi) {
    return abi == Abi.MPICH || !(name.startsWith("MPIX_") || flags.contains("+removed"));
  }

  /** Returns the prototype in C, with a prefix before the name. */
  String c(String prefix) {
    String list =
        parameters.stream().map(parameter -> parameter.c(isLarge())).collect(joining(", "));
    return "int " + prefix + name + "(" + (list.isEmpty() ? "void" : list) + ")";
  }
}

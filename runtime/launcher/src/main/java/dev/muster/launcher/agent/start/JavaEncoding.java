package dev.muster.launcher.agent.start;

import dev.muster.launcher.os.Executable;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * Gives a JVM UTF-8 where it would fall back to ASCII: with no locale, or with a UTF-8 one that the
 * host lacks. Only a locale sets the encoding of arguments and file names.
 */
final class JavaEncoding {
  private static final Pattern UTF_8 = Pattern.compile("(?i)utf-?8");
  private static final List<String> LOCALES = List.of("C.UTF-8", "en_US.UTF-8");

  private JavaEncoding() {}

  /**
   * @param installed whether the host has the locale of this name
   */
  static Executable withUtf8(Executable java, Predicate<String> installed) {
    Map<String, String> variables = new LinkedHashMap<>(java.environment());
    Optional<String> chosen =
        Stream.of("LC_ALL", "LC_CTYPE", "LANG")
            .map(name -> variables.getOrDefault(name, ""))
            .filter(value -> !value.isEmpty())
            .findFirst();
    if (chosen.isPresent()
        && (!UTF_8.matcher(chosen.get()).find()
            || variables.containsKey("LOCPATH")
            || installed.test(chosen.get()))) {
      return java;
    }
    List<String> arguments = new ArrayList<>(java.arguments());
    Optional<String> locale = LOCALES.stream().filter(installed).findFirst();
    if (locale.isPresent()) {
      // A missing locale in any category makes the C library drop them all.
      variables.put(chosen.isPresent() ? "LC_ALL" : "LC_CTYPE", locale.get());
    } else {
      for (String stream : List.of("stdin", "stdout", "stderr")) {
        String option = "-D" + stream + ".encoding=";
        if (!JavaCommand.inheritedOptions(java).contains(option)) {
          arguments.add(1, option + "UTF-8");
        }
      }
    }
    return new Executable(java.file(), arguments, variables);
  }
}

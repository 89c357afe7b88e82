package dev.muster.launcher.os;

import dev.muster.diagnosis.DiagnosedException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/**
 * This process's arguments and environment, as {@link NativeText}. The JVM's own copies lose all
 * but ASCII under the C locale, which is the locale of most containers.
 */
public record Invocation(List<String> arguments, Map<String, String> environment) {
  /** Reads the invocation of a program whose {@code main} got these arguments. */
  public static Invocation of(String[] mainArguments) {
    List<String> commandLine = read("/proc/self/cmdline");
    Map<String, String> environment = variablesIn("/proc/self/environ");
    // Under ulimit -v, java.sh sets these for this JVM alone.
    if (environment.remove("MUSTER_SET_ARENA_MAX") != null) {
      environment.remove("MALLOC_ARENA_MAX");
    }
    return new Invocation(
        commandLine.subList(commandLine.size() - mainArguments.length, commandLine.size()),
        environment);
  }

  /** Reads a file in the form of {@code /proc/PID/environ}. */
  public static Map<String, String> variablesIn(String file) {
    Map<String, String> environment = new LinkedHashMap<>();
    for (String variable : read(file)) {
      int equals = variable.indexOf('=');
      if (equals > 0) {
        environment.putIfAbsent(variable.substring(0, equals), variable.substring(equals + 1));
      }
    }
    return environment;
  }

  private static List<String> read(String file) {
    try {
      List<String> words =
          List.of(NativeText.decode(Files.readAllBytes(Path.of(file))).split("\0", -1));
      return words.subList(0, words.size() - 1);
    } catch (IOException unreadable) {
      throw new DiagnosedException(
          "UnsupportedPlatform", "Cannot read " + file + ".", "Use Linux, with /proc mounted.");
    }
  }
}

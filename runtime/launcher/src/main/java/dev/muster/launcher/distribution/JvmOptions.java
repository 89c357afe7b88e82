package dev.muster.launcher.distribution;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.StringTokenizer;

/**
 * The options that a JVM will get, in the order in which it reads them, so that the last one wins.
 */
public record JvmOptions(List<String> words) {
  /** The variables from which a JVM takes options. */
  public static final List<String> VARIABLES =
      List.of("JAVA_TOOL_OPTIONS", "JDK_JAVA_OPTIONS", "_JAVA_OPTIONS");

  /** The largest heap in which the JVM uses compressed pointers. */
  private static final long MAX_COMPRESSED_HEAP = (32L << 30) - (32 << 20);

  /** When it chooses the heap's size itself, it also leaves the lowest 2 GiB of addresses alone. */
  private static final long MAX_COMPRESSED_SHARE = MAX_COMPRESSED_HEAP - (2L << 30);

  /** Joins the options of a command line to those of its environment. */
  public static JvmOptions of(List<String> commandLine, Map<String, String> environment) {
    List<String> words = new ArrayList<>();
    split(environment.getOrDefault("JAVA_TOOL_OPTIONS", ""), words);
    split(environment.getOrDefault("JDK_JAVA_OPTIONS", ""), words);
    words.addAll(commandLine);
    split(environment.getOrDefault("_JAVA_OPTIONS", ""), words);
    return new JvmOptions(words);
  }

  /**
   * Adds the words of each {@code @file} after its name. A JVM reports a file that it cannot read.
   */
  public JvmOptions withArgumentFiles(String directory) {
    List<String> all = new ArrayList<>();
    for (String word : words) {
      all.add(word);
      Path file = word.startsWith("@") ? Path.of(directory).resolve(word.substring(1)) : null;
      try {
        if (file != null && Files.isRegularFile(file)) {
          split(Files.readString(file, ISO_8859_1), all);
        }
      } catch (IOException leftToTheJvm) {
        // It has no options that matter here.
      }
    }
    return new JvmOptions(all);
  }

  /** A quoted value falls apart, which is harmless, as only the beginnings of options matter. */
  private static void split(String text, List<String> words) {
    for (StringTokenizer each = new StringTokenizer(text, " \t\r\n'\""); each.hasMoreTokens(); ) {
      words.add(each.nextToken());
    }
  }

  /** Whether the JVM is sure to have its first-tier compiler. */
  public boolean haveFirstTier() {
    return !last("-XX:-TieredCompilation", "-XX:+TieredCompilation").startsWith("-XX:-")
        && !last("-XX:CompilationMode=").contains("high-only")
        && last("-XX:Flags", "-XX:VMOptionsFile").isEmpty();
  }

  /** Whether the heap's pointers will have 64 bits. */
  public boolean haveLongPointers() {
    return last("-XX:-UseCompressedOops", "-XX:+UseCompressedOops").startsWith("-XX:-")
        || haveLargeHeap();
  }

  /** Whether any option begins with a text. */
  boolean include(String prefix) {
    return !last(prefix).isEmpty();
  }

  private boolean haveLargeHeap() {
    double given = number(last("-Xmx", "-XX:MaxHeapSize="));
    double share = number(last("-XX:MaxRAM=")) * number(last("-XX:MaxRAMPercentage=")) / 100;
    return given > 0
        ? given > MAX_COMPRESSED_HEAP
        : share > MAX_COMPRESSED_SHARE || number(last("-Xms")) > MAX_COMPRESSED_HEAP;
  }

  /** Returns the last option that begins with one of some texts, or an empty one. */
  private String last(String... prefixes) {
    String found = "";
    for (String word : words) {
      for (String prefix : prefixes) {
        if (word.startsWith(prefix)) {
          found = word;
        }
      }
    }
    return found;
  }

  /** The value of an option such as {@code -Xmx2g} or {@code -XX:MaxRAM=4096}, or else 0. */
  private static double number(String option) {
    if (option.isEmpty()) {
      return 0;
    }
    String value = option.substring(Math.max(option.indexOf('=') + 1, "-Xmx".length()));
    int unit = "kmgt".indexOf(option.toLowerCase(Locale.ROOT).charAt(option.length() - 1)) + 1;
    try {
      double count = Double.parseDouble(unit == 0 ? value : value.substring(0, value.length() - 1));
      return count * (1L << (10 * unit));
    } catch (NumberFormatException leftToTheJvm) {
      return 0;
    }
  }
}

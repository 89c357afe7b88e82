package dev.muster.bench;

import java.util.Arrays;
import java.util.EnumSet;
import java.util.Iterator;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/** What to measure, and how to print it. */
record BenchOptions(
    Set<Benchmark> benchmarks, boolean direct, boolean quick, boolean json, Optional<String> save) {
  /**
   * Reads a command line.
   *
   * @throws IllegalArgumentException with a line for the user
   */
  static BenchOptions parse(List<String> arguments) {
    Set<Benchmark> benchmarks = EnumSet.noneOf(Benchmark.class);
    boolean direct = true;
    boolean quick = false;
    boolean json = false;
    Optional<String> save = Optional.empty();
    for (Iterator<String> rest = arguments.iterator(); rest.hasNext(); ) {
      String argument = rest.next();
      switch (argument) {
        case "--json" -> json = true;
        case "--save" -> save = Optional.of(name(rest.hasNext() ? rest.next() : ""));
        case "--quick" -> quick = true;
        case "--buffers" -> direct = isDirect(rest.hasNext() ? rest.next() : "");
        default -> benchmarks.add(benchmark(argument));
      }
    }
    return new BenchOptions(
        benchmarks.isEmpty() ? EnumSet.copyOf(Benchmark.DEFAULTS) : benchmarks,
        direct,
        quick,
        json,
        save);
  }

  String buffers() {
    return direct ? "direct" : "array";
  }

  private static String name(String name) {
    if (name.isEmpty() || name.startsWith("--")) {
      throw new IllegalArgumentException("--save takes a name, to which it adds .json and .svg.");
    }
    return name;
  }

  private static boolean isDirect(String buffers) {
    return switch (buffers) {
      case "direct" -> true;
      case "array" -> false;
      default ->
          throw new IllegalArgumentException(
              "--buffers takes direct or array, not \"" + buffers + "\".");
    };
  }

  private static Benchmark benchmark(String name) {
    return Arrays.stream(Benchmark.values())
        .filter(benchmark -> benchmark.name().equalsIgnoreCase(name))
        .findFirst()
        .orElseThrow(
            () ->
                new IllegalArgumentException(
                    "\""
                        + name
                        + "\" is not --json, --quick, --save, --buffers or one of the benchmarks "
                        + Arrays.toString(Benchmark.values())
                        + "."));
  }
}

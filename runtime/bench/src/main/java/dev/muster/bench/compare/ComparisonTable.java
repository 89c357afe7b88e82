package dev.muster.bench.compare;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;

import dev.muster.bench.Medians;
import dev.muster.bench.Plot;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.ToDoubleFunction;
import java.util.stream.Stream;

/**
 * Makes a Markdown table from lines of the form "name benchmark bytes time": {@code ComparisonTable
 * FILE [PLOT]}. Each name that begins with "muster" also gets its ratio to the fastest of the
 * others.
 */
public final class ComparisonTable {
  /** These rows are shown, but are no part of the mean. */
  private static final Set<String> NOT_IN_MEAN = Set.of("cold", "p99");

  private record Key(String benchmark, int bytes) {}

  private final Map<Key, Map<String, List<Double>>> rows = new LinkedHashMap<>();
  private final List<String> ours;
  private final List<String> peers;

  ComparisonTable(List<String> lines) {
    Set<String> names = new TreeSet<>();
    for (String line : lines) {
      String[] words = line.split(" ", -1);
      names.add(words[0]);
      rows.computeIfAbsent(new Key(words[1], Integer.parseInt(words[2])), _ -> new HashMap<>())
          .computeIfAbsent(words[0], _ -> new ArrayList<>())
          .add(Double.valueOf(words[3]));
    }
    ours = names.stream().filter(name -> name.startsWith("muster")).toList();
    peers = names.stream().filter(name -> !ours.contains(name)).toList();
  }

  public static void main(String[] arguments) throws IOException {
    ComparisonTable comparison = new ComparisonTable(Files.readAllLines(Path.of(arguments[0])));
    comparison.table().forEach(System.out::println);
    if (arguments.length > 1) {
      Files.writeString(Path.of(arguments[1]), comparison.plot().svg());
    }
  }

  List<String> table() {
    List<String> all = Stream.concat(ours.stream(), peers.stream()).toList();
    List<String> lines = new ArrayList<>();
    lines.add(
        line("Benchmark", "Bytes", all.stream(), ours.stream().map(name -> "Ratio, " + name)));
    lines.add("|---|" + "--:|".repeat(1 + all.size() + ours.size()));
    List<Key> counted =
        rows.keySet().stream().filter(key -> !NOT_IN_MEAN.contains(key.benchmark)).toList();
    counted.forEach(key -> lines.add(row(key, all)));
    if (counted.size() > 3) {
      lines.add(
          summary(
              "Geometric mean",
              all,
              name ->
                  Math.exp(
                      counted.stream()
                          .mapToDouble(key -> Math.log(ratio(key, name)))
                          .average()
                          .orElseThrow())));
      lines.add(
          summary(
              "Worst row",
              all,
              name -> counted.stream().mapToDouble(key -> ratio(key, name)).max().orElseThrow()));
    }
    rows.keySet().stream()
        .filter(key -> NOT_IN_MEAN.contains(key.benchmark))
        .forEach(key -> lines.add(row(key, all)));
    return lines;
  }

  private Plot plot() {
    Plot plot = new Plot();
    rows.forEach(
        (key, times) -> {
          if (!NOT_IN_MEAN.contains(key.benchmark)) {
            Stream.concat(ours.stream(), peers.stream())
                .forEach(
                    name -> plot.add(key.benchmark, name, key.bytes, Medians.of(times(key, name))));
          }
        });
    return plot;
  }

  private String row(Key key, List<String> all) {
    return line(
        key.benchmark,
        key.bytes == 0 ? "" : Integer.toString(key.bytes),
        all.stream().map(name -> rounded(Medians.of(times(key, name)))),
        ours.stream().map(name -> String.format(Locale.ROOT, "%.2f", ratio(key, name))));
  }

  private String summary(String title, List<String> all, ToDoubleFunction<String> of) {
    return line(
        "**" + title + "**",
        "",
        all.stream().map(_ -> ""),
        ours.stream().map(name -> String.format(Locale.ROOT, "**%.2f**", of.applyAsDouble(name))));
  }

  private static String line(
      String first, String second, Stream<String> times, Stream<String> ratios) {
    return Stream.concat(Stream.of(first, second), Stream.concat(times, ratios))
        .collect(joining(" | ", "| ", " |"));
  }

  /**
   * The ratio to a peer is the median of the ratios within each turn. This is the worst over all
   * peers.
   */
  private double ratio(Key key, String name) {
    List<Double> own = times(key, name);
    return peers.stream()
        .map(peer -> times(key, peer))
        .mapToDouble(theirs -> Medians.ofRatios(own, theirs))
        .max()
        .orElseThrow();
  }

  private List<Double> times(Key key, String name) {
    return requireNonNull(
        requireNonNull(rows.get(key)).get(name), () -> "no result of " + name + " for " + key);
  }

  private static String rounded(double time) {
    return String.format(Locale.ROOT, time < 10 ? "%.2f" : time < 100 ? "%.1f" : "%.0f", time);
  }
}

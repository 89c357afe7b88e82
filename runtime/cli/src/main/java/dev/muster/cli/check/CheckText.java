package dev.muster.cli.check;

import static java.util.stream.Collectors.joining;

import dev.muster.cli.check.CheckReport.Finding;
import dev.muster.cli.check.CheckReport.HostEntry;
import dev.muster.cli.check.CheckReport.Kind;
import dev.muster.cli.check.HostDifferences.Property;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** A {@link CheckReport} for a person to read. */
final class CheckText {
  /** A larger matrix fits on no screen. */
  private static final int MAX_MATRIX_HOSTS = 32;

  private static final int MAX_FINDINGS = 40;

  private final CheckReport report;
  private final List<String> lines = new ArrayList<>();

  CheckText(CheckReport report) {
    this.report = report;
    hosts();
    if (report.hosts().size() > MAX_MATRIX_HOSTS) {
      Collections.addAll(
          lines, "", "With over " + MAX_MATRIX_HOSTS + " hosts, only --json has each pair.");
    } else if (!report.pairs().isEmpty()) {
      matrix("Fabric", Kind.FABRIC, HostPair::fabric);
      matrix("Latency, µs", Kind.LATENCY, pair -> microseconds(pair.microseconds()));
      matrix("Bandwidth, MB/s", Kind.BANDWIDTH, pair -> megabytes(pair.megabytesPerSecond()));
    }
    findings();
  }

  static String microseconds(double value) {
    return String.format(Locale.ROOT, value < 10 ? "%.2f" : "%.1f", value);
  }

  static String megabytes(double value) {
    return String.format(Locale.ROOT, value < 10 ? "%.1f" : "%.0f", value);
  }

  private void hosts() {
    List<List<String>> rows = new ArrayList<>();
    rows.add(row("Host", HostDifferences.PROPERTIES.stream().map(Property::name)));
    for (HostEntry host : report.hosts()) {
      rows.add(
          row(
              host.name(),
              HostDifferences.PROPERTIES.stream()
                  .map(property -> property.value().apply(host.facts()))));
    }
    table(rows);
  }

  private void matrix(String title, Kind kind, Function<HostPair, String> cell) {
    Set<List<Integer>> marked = new HashSet<>();
    report.findings().stream()
        .filter(finding -> finding.kind() == kind)
        .forEach(finding -> marked.add(finding.hosts()));
    List<List<String>> rows = new ArrayList<>();
    rows.add(row(title, report.hosts().stream().map(host -> host.name() + " ")));
    for (HostEntry host : report.hosts()) {
      rows.add(row(host.name(), report.hosts().stream().map(_ -> "- ")));
    }
    for (HostPair pair : report.pairs()) {
      String text =
          cell.apply(pair) + (marked.contains(List.of(pair.first(), pair.second())) ? "*" : " ");
      rows.get(pair.first() + 1).set(pair.second() + 1, text);
      rows.get(pair.second() + 1).set(pair.first() + 1, text);
    }
    lines.add("");
    table(rows);
  }

  private void findings() {
    List<Finding> findings = report.findings();
    lines.add("");
    findings.stream().limit(MAX_FINDINGS).forEach(finding -> lines.add("* " + finding.message()));
    if (findings.size() > MAX_FINDINGS) {
      lines.add("--json has " + (findings.size() - MAX_FINDINGS) + " more.");
    }
    String all =
        report.hosts().size() == 1
            ? "The host works"
            : "All " + report.hosts().size() + " hosts work together";
    lines.add(all + (findings.isEmpty() ? "." : ", but see what is marked *."));
  }

  private static List<String> row(String heading, Stream<String> cells) {
    return new ArrayList<>(Stream.concat(Stream.of(heading), cells).toList());
  }

  /** The first column is flush left, and the rest flush right. */
  private void table(List<List<String>> rows) {
    String format =
        IntStream.range(0, rows.getFirst().size())
            .mapToObj(
                column ->
                    (column == 0 ? "%-" : "%")
                        + rows.stream()
                            .mapToInt(row -> row.get(column).length())
                            .max()
                            .orElseThrow()
                        + "s")
            .collect(joining("  "));
    rows.forEach(row -> lines.add(format.formatted(row.toArray()).stripTrailing()));
  }

  @Override
  public String toString() {
    return lines.stream().map(line -> line.replaceAll("\\p{Cc}", " ")).collect(joining("\n"));
  }
}

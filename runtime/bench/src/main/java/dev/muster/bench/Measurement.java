package dev.muster.bench;

import java.util.Locale;

/** One result: the median time of an operation on {@code bytes}, and its 99th percentile. */
record Measurement(
    Benchmark benchmark, int bytes, int repeats, double microseconds, double percentile99) {
  private static final String RULE = "#" + "-".repeat(67);

  /** A table's heading, in the format of the Intel MPI Benchmarks. */
  static String heading(Benchmark benchmark, int ranks) {
    return String.format(
        Locale.ROOT,
        "%n%s%n# Benchmarking %s%n# #processes = %d%n%s%n%13s %12s %12s %12s %14s",
        RULE,
        benchmark.title,
        ranks,
        RULE,
        "#bytes",
        "#repetitions",
        "t[usec]",
        "Mbytes/sec",
        "t_p99[usec]");
  }

  String text() {
    return String.format(
        Locale.ROOT,
        "%13d %12d %12.2f %12.2f %14.2f",
        bytes,
        repeats,
        microseconds,
        bytes / microseconds,
        percentile99);
  }
}

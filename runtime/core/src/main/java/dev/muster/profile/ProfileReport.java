package dev.muster.profile;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.DoubleSummaryStatistics;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.IntStream;

/** Formats the profiles of all ranks as the report that rank 0 prints in Finalize. */
final class ProfileReport {
  private static final int MAX_PAIRS = 256;
  private static final String OUTSIDE = "";

  private record Pair(int from, Profile.Flow flow) {}

  private final List<Profile> ranks;
  private final StringBuilder text = new StringBuilder();

  private ProfileReport(List<Profile> ranks) {
    this.ranks = ranks;
  }

  static String of(List<Profile> ranks) {
    ProfileReport report = new ProfileReport(ranks);
    report.times();
    report.imbalance();
    report.traffic();
    return report.text.toString();
  }

  private void times() {
    double whole = ranks.stream().mapToDouble(Profile::seconds).average().orElseThrow();
    line("muster profile: %d ranks, %.2f s from Init to Finalize", ranks.size(), whole);
    line("  %-26s %9s %6s %9s %9s  %s", "seconds in", "mean", "share", "least", "most", "most on");
    ranks.stream()
        .flatMap(rank -> rank.nanosByCall().keySet().stream())
        .distinct()
        .sorted(Comparator.comparingDouble(call -> -statistics(call).getAverage()))
        .forEach(
            call -> {
              DoubleSummaryStatistics statistics = statistics(call);
              line(
                  "  %-26s %9.3f %5.1f%% %9.3f %9.3f  %s",
                  call.equals(OUTSIDE) ? "(outside MPI)" : call,
                  statistics.getAverage(),
                  100 * statistics.getAverage() / whole,
                  statistics.getMin(),
                  statistics.getMax(),
                  longestIn(call));
            });
  }

  private void imbalance() {
    DoubleSummaryStatistics work = statistics(OUTSIDE);
    if (work.getAverage() > 0) {
      line(
          "  Imbalance: %s spends %.2f times the mean outside MPI.",
          longestIn(OUTSIDE), work.getMax() / work.getAverage());
    }
  }

  private void traffic() {
    List<Pair> pairs = new ArrayList<>();
    Map<String, Long> byFabric = new TreeMap<>();
    for (int rank = 0; rank < ranks.size(); rank++) {
      for (Profile.Flow flow : ranks.get(rank).flows()) {
        pairs.add(new Pair(rank, flow));
        byFabric.merge(flow.fabric(), flow.bytes(), Long::sum);
      }
    }
    byFabric.forEach((fabric, bytes) -> line("  %-26s %,16d bytes", "all over " + fabric, bytes));
    pairs.sort(Comparator.comparingLong(pair -> -pair.flow.bytes()));
    for (Pair pair : pairs.subList(0, Math.min(MAX_PAIRS, pairs.size()))) {
      String to = pair.flow.to() < ranks.size() ? Integer.toString(pair.flow.to()) : "another job";
      line(
          "  %-26s %,16d bytes",
          pair.from + " -> " + to + " over " + pair.flow.fabric(), pair.flow.bytes());
    }
    if (pairs.size() > MAX_PAIRS) {
      line("  and %d pairs that sent less", pairs.size() - MAX_PAIRS);
    }
  }

  private DoubleSummaryStatistics statistics(String call) {
    return ranks.stream().mapToDouble(rank -> rank.seconds(call)).summaryStatistics();
  }

  private String longestIn(String call) {
    int rank =
        IntStream.range(0, ranks.size())
            .boxed()
            .max(Comparator.comparingDouble(one -> ranks.get(one).seconds(call)))
            .orElseThrow();
    return "rank " + rank + " on " + ranks.get(rank).host();
  }

  @SuppressWarnings("AnnotateFormatMethod") // the annotation is Error Prone's own
  private void line(String format, Object... values) {
    text.append(String.format(Locale.ROOT, format, values)).append('\n');
  }
}

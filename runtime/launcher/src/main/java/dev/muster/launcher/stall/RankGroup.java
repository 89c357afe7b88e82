package dev.muster.launcher.stall;

import dev.muster.diagnosis.CallSite;
import dev.muster.diagnosis.RankEvent.Activity;
import java.util.BitSet;
import java.util.List;
import java.util.LongSummaryStatistics;
import java.util.Map;
import java.util.Objects;

/**
 * Ranks that do the same thing: one line of a report.
 *
 * @param ranks in ascending order
 * @param activity what follows their name
 * @param awaited the ranks that hold them up
 */
record RankGroup(List<Integer> ranks, String activity, List<Integer> awaited) {
  /** Returns a phrase such as "have waited 60-62 s in recv at Main.main(Main.java:12)". */
  static String waited(List<Integer> ranks, Map<Integer, Activity> waiting) {
    List<Activity> all =
        ranks.stream().map(rank -> Objects.requireNonNull(waiting.get(rank))).toList();
    LongSummaryStatistics seconds = all.stream().mapToLong(Activity::seconds).summaryStatistics();
    return (ranks.size() == 1 ? "has waited " : "have waited ")
        + seconds.getMin()
        + (seconds.getMax() > seconds.getMin() ? "-" + seconds.getMax() : "")
        + " s"
        + place(all.getFirst().site());
  }

  static String place(CallSite site) {
    return (site.call().isEmpty() ? "" : " in " + site.call())
        + (site.source().isEmpty() ? "" : " at " + site.source());
  }

  boolean includesAny(BitSet others) {
    return ranks.stream().anyMatch(others::get);
  }
}

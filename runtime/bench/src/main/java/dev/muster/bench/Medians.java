package dev.muster.bench;

import java.util.List;
import java.util.stream.IntStream;

/** Medians of timings, which a few interrupted batches cannot move. */
public final class Medians {
  private Medians() {}

  public static double of(List<Double> values) {
    List<Double> sorted = values.stream().sorted().toList();
    return (sorted.get(sorted.size() / 2) + sorted.get((sorted.size() - 1) / 2)) / 2;
  }

  /** The median ratio of two series that took turns, so that a slow moment affects both alike. */
  public static double ofRatios(List<Double> times, List<Double> others) {
    return of(
        IntStream.range(0, times.size()).mapToObj(i -> times.get(i) / others.get(i)).toList());
  }
}

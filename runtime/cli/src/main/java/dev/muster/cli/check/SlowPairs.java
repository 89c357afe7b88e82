package dev.muster.cli.check;

import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.partitioningBy;

import dev.muster.cli.check.CheckReport.Finding;
import dev.muster.cli.check.CheckReport.Kind;
import dev.muster.settings.FabricKind;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.TreeMap;
import java.util.function.ToDoubleFunction;

/**
 * Finds the pairs of ranks that are slower than comparable pairs. Pairs between hosts are compared
 * with each other, and so are pairs within a host. The reference is the best quarter and not the
 * median, because one bad host of three spoils most pairs.
 */
record SlowPairs(List<String> names) {
  private static final double FACTOR = 2;

  List<Finding> among(List<HostPair> pairs) {
    List<Finding> findings = new ArrayList<>();
    for (List<HostPair> comparable :
        pairs.stream().collect(partitioningBy(HostPair::withinOneHost)).values()) {
      TreeMap<String, List<HostPair>> byFabric =
          new TreeMap<>(Comparator.comparing(SlowPairs::kind));
      byFabric.putAll(comparable.stream().collect(groupingBy(HostPair::fabric)));
      // Hosts that share memory are really one machine, so the others are not held to them.
      String best =
          byFabric.keySet().stream()
              .filter(
                  fabric -> comparable.getFirst().withinOneHost() || kind(fabric) != FabricKind.SHM)
              .findFirst()
              .orElse(FabricKind.SHM.toString());
      byFabric.forEach(
          (fabric, same) ->
              findAmong(same, kind(fabric).compareTo(kind(best)) > 0 ? best : "", findings));
    }
    return findings;
  }

  /**
   * Looks at pairs on one fabric. {@code fasterFabric} is one that comparable pairs use, or empty.
   */
  private void findAmong(List<HostPair> pairs, String fasterFabric, List<Finding> findings) {
    double latency = bestQuarter(pairs, HostPair::microseconds);
    double bandwidth = -bestQuarter(pairs, pair -> -pair.megabytesPerSecond());
    for (HostPair pair : pairs) {
      if (!fasterFabric.isEmpty()) {
        findings.add(finding(Kind.FABRIC, pair, pair.fabric(), fasterFabric));
      }
      if (pair.microseconds() > latency * FACTOR) {
        findings.add(
            finding(
                Kind.LATENCY,
                pair,
                "a latency of " + CheckText.microseconds(pair.microseconds()) + " µs",
                CheckText.microseconds(latency)));
      }
      if (pair.megabytesPerSecond() < bandwidth / FACTOR) {
        findings.add(
            finding(
                Kind.BANDWIDTH,
                pair,
                CheckText.megabytes(pair.megabytesPerSecond()) + " MB/s",
                CheckText.megabytes(bandwidth)));
      }
    }
  }

  private Finding finding(Kind kind, HostPair pair, String own, String others) {
    String where =
        pair.withinOneHost()
            ? "Ranks within " + names.get(pair.first())
            : names.get(pair.first()) + " and " + names.get(pair.second());
    return new Finding(
        kind,
        List.of(pair.first(), pair.second()),
        where + " get " + own + ", where other pairs get " + others + ".");
  }

  private static double bestQuarter(List<HostPair> pairs, ToDoubleFunction<HostPair> badness) {
    return pairs.stream().mapToDouble(badness).sorted().toArray()[(pairs.size() - 1) / 4];
  }

  private static FabricKind kind(String fabric) {
    return FabricKind.valueOf(fabric.toUpperCase(Locale.ROOT));
  }
}

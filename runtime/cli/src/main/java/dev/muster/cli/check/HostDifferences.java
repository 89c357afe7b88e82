package dev.muster.cli.check;

import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.toList;

import dev.muster.cli.check.CheckReport.Finding;
import dev.muster.cli.check.CheckReport.HostEntry;
import dev.muster.cli.check.CheckReport.Kind;
import dev.muster.cli.info.HostFacts;
import dev.muster.cli.info.HostFactsText;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Function;
import java.util.stream.IntStream;

/** Finds the hosts whose versions, limits or fabrics differ from those of most hosts. */
final class HostDifferences {
  /** One thing that hosts should have in common. */
  record Property(String name, Function<HostFacts, String> value) {}

  static final List<Property> PROPERTIES =
      List.of(
          new Property("Muster", HostFacts::version),
          new Property("Java", HostFacts::java),
          new Property(
              "locked memory", facts -> HostFactsText.bytes(facts.limits().lockedMemoryBytes())),
          new Property("stack", facts -> HostFactsText.bytes(facts.limits().stackBytes())),
          new Property(
              "open files", facts -> Objects.toString(facts.limits().openFiles(), "unlimited")),
          new Property("fabrics", HostDifferences::usableFabrics));

  private static final int MAX_NAMED = 8;

  private HostDifferences() {}

  static List<Finding> among(List<HostEntry> hosts) {
    List<Finding> findings = new ArrayList<>();
    for (Property property : PROPERTIES) {
      Map<String, List<Integer>> groups =
          IntStream.range(0, hosts.size())
              .boxed()
              .collect(
                  groupingBy(
                      i -> property.value().apply(hosts.get(i).facts()),
                      LinkedHashMap::new,
                      toList()));
      String usual =
          Collections.max(
                  groups.entrySet(), Comparator.comparingInt(group -> group.getValue().size()))
              .getKey();
      List<Integer> most = Objects.requireNonNull(groups.remove(usual));
      groups.forEach(
          (value, differing) ->
              findings.add(
                  new Finding(
                      Kind.HOST,
                      differing,
                      "%s: %s on %s, but %s on %s.%s"
                          .formatted(
                              property.name(),
                              value,
                              names(hosts, differing),
                              usual,
                              names(hosts, most),
                              missingFabrics(
                                  property,
                                  hosts.get(differing.getFirst()),
                                  hosts.get(most.getFirst()))))));
    }
    return findings;
  }

  private static String usableFabrics(HostFacts facts) {
    return facts.fabrics().stream()
        .filter(HostFacts.FabricStatus::usable)
        .map(HostFacts.FabricStatus::name)
        .collect(joining(","));
  }

  /** Why a host lacks a fabric that the usual host has. */
  private static String missingFabrics(Property property, HostEntry differing, HostEntry usual) {
    return differing.facts().fabrics().stream()
        .filter(fabric -> property.equals(PROPERTIES.getLast()) && !fabric.usable())
        .filter(fabric -> usableFabrics(usual.facts()).contains(fabric.name()))
        .map(fabric -> " On " + differing.name() + ": " + fabric.detail())
        .collect(joining());
  }

  private static String names(List<HostEntry> hosts, List<Integer> indices) {
    String named =
        indices.stream().limit(MAX_NAMED).map(i -> hosts.get(i).name()).collect(joining(", "));
    return indices.size() > MAX_NAMED
        ? named + " and " + (indices.size() - MAX_NAMED) + " more"
        : named;
  }
}

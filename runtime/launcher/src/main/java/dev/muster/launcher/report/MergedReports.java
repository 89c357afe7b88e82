package dev.muster.launcher.report;

import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Set;
import java.util.function.Consumer;

/**
 * Makes the reports of several calls read like those of one job. That job is stalled while any call
 * is, and says nothing twice.
 */
public final class MergedReports {
  private final Consumer<String> out;
  private final Set<String> said = new HashSet<>();
  private final LinkedHashMap<Integer, String> stalls = new LinkedHashMap<>();

  /** Takes where the merged reports go. */
  public MergedReports(Consumer<String> out) {
    this.out = out;
  }

  public void add(int call, String json) {
    switch (ReportJson.member(json, "kind")) {
      case "Stalled" -> {
        stalls.putLast(call, json);
        out.accept(json);
      }
      case "Resumed" -> resumed(call);
      case "Warning" -> once(ReportJson.member(json, "reason"), json);
      default -> once(json, json);
    }
  }

  /** Notes that a call moves again, or has ended. */
  public void resumed(int call) {
    if (stalls.remove(call) != null) {
      out.accept(stalls.isEmpty() ? ReportJson.resumedReport() : stalls.lastEntry().getValue());
    }
  }

  public List<Integer> stalledCalls() {
    return List.copyOf(stalls.keySet());
  }

  private void once(String key, String json) {
    if (said.add(key)) {
      out.accept(json);
    }
  }
}

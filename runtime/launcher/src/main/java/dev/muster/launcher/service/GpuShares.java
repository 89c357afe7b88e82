package dev.muster.launcher.service;

import dev.muster.diagnosis.DiagnosedException;
import dev.muster.launcher.protocol.App;
import dev.muster.launcher.protocol.ControlMessage.Launch;
import dev.muster.settings.Settings;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * Gives each call that divides GPUs among its ranks a run of them that no other call on the host
 * has. Calls that see different lists of devices do not count against each other.
 */
final class GpuShares {
  /**
   * What a launch asks for.
   *
   * @param visible the variables that list its devices
   * @param each how many a rank of its first program with GPUs takes
   */
  private record Demand(Map<String, String> visible, int each, long count) {}

  /** A call's GPUs. They begin {@code skipped} later than they would with no other call. */
  private record Share(Map<String, String> visible, long first, long end, long skipped) {}

  private final Map<String, String> agentEnvironment;
  private final Map<Object, Share> shares = new HashMap<>();

  GpuShares(Map<String, String> agentEnvironment) {
    this.agentEnvironment = agentEnvironment;
  }

  /**
   * Takes the GPUs for a call's first world.
   *
   * @param ranksBefore for how many ranks of other agents to leave room, unless the call has listed
   *     its own devices
   */
  void take(Object call, Launch launch, int ranksBefore) {
    Demand demand = demandOf(launch);
    if (demand.count() == 0) {
      return;
    }
    long alone = (long) launch.machineOffset() * demand.each();
    boolean ownList = !demand.visible().equals(visibleIn(agentEnvironment));
    long first = alone + (ownList ? 0 : (long) ranksBefore * demand.each());
    List<Share> others =
        shares.values().stream()
            .filter(other -> other.visible().equals(demand.visible()))
            .sorted(Comparator.comparingLong(Share::first))
            .toList();
    for (Share other : others) {
      if (first + demand.count() > other.first()) {
        first = Math.max(first, other.end());
      }
    }
    shares.put(call, new Share(demand.visible(), first, first + demand.count(), first - alone));
  }

  void release(Object call) {
    shares.remove(call);
  }

  /** Returns the variables that tell one of a call's worlds its first GPU, if it uses any. */
  Map<String, String> variablesOf(Object call, Launch launch) {
    Demand demand = demandOf(launch);
    Share own = shares.get(call);
    long first = (long) launch.machineOffset() * demand.each() + (own == null ? 0 : own.skipped());
    return demand.count() == 0 ? Map.of() : Map.of(App.FIRST_GPU, String.valueOf(first));
  }

  private Demand demandOf(Launch launch) {
    Map<Integer, Integer> ranksByProgram = new HashMap<>();
    for (int rank : launch.ranks()) {
      ranksByProgram.merge(launch.appOf(rank).number(), 1, Integer::sum);
    }
    Demand all = new Demand(Map.of(), 0, 0);
    for (App app : launch.apps()) {
      Map<String, String> environment = new HashMap<>(agentEnvironment);
      environment.putAll(launch.environment());
      environment.putAll(app.environment());
      int each = gpusPerRank(environment);
      long count = all.count() + (long) each * ranksByProgram.getOrDefault(app.number(), 0);
      all =
          all.count() == 0
              ? new Demand(visibleIn(environment), each, count)
              : new Demand(all.visible(), all.each(), count);
    }
    return all;
  }

  private static int gpusPerRank(Map<String, String> environment) {
    try {
      return Settings.gpusPerRank(environment);
    } catch (DiagnosedException reportedAtLaunch) {
      return 0;
    }
  }

  private static Map<String, String> visibleIn(Map<String, String> environment) {
    Map<String, String> visible = new HashMap<>(environment);
    visible.keySet().removeIf(name -> !name.endsWith("_VISIBLE_DEVICES"));
    return visible;
  }
}

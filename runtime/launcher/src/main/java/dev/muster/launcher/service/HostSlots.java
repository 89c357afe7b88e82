package dev.muster.launcher.service;

import static java.util.Objects.requireNonNull;

import dev.muster.launcher.protocol.ControlMessage;
import dev.muster.launcher.protocol.ControlMessage.ForSpawnedJob;
import dev.muster.launcher.protocol.ControlMessage.Launch;
import java.util.Comparator;
import java.util.HashMap;
import java.util.Map;

/**
 * Tells the calls that run on a host at once of each other. Each gets a run of slots that no other
 * has, which decides its cores, and counts the others' ranks when it divides the host.
 */
final class HostSlots {
  /** A call's slots. A rank that is bound to several cores takes as many. */
  private record Share(int first, int end, int ranks, int ranksBefore) {}

  private final int agentsBefore;
  private final GpuShares gpus;
  private final Map<Object, Share> shares = new HashMap<>();

  /**
   * Makes a host with no calls.
   *
   * @param agentsBefore how many agents on the same machine come before this one
   * @param environment the agent's own
   */
  HostSlots(int agentsBefore, Map<String, String> environment) {
    this.agentsBefore = agentsBefore;
    gpus = new GpuShares(environment);
  }

  /** Returns a call's message, changed to suit its slots if it starts ranks. */
  synchronized ControlMessage place(Object call, ControlMessage message) {
    return switch (message) {
      case Launch launch -> {
        release(call);
        shares.put(call, firstFit(launch));
        gpus.take(call, launch, forOtherAgents(launch));
        yield placed(call, launch);
      }
      case ForSpawnedJob(int job, Launch spawned) when shares.containsKey(call) ->
          new ForSpawnedJob(job, placed(call, spawned));
      default -> message;
    };
  }

  synchronized void release(Object call) {
    shares.remove(call);
    gpus.release(call);
  }

  private Share firstFit(Launch launch) {
    int each = launch.bindTo().count();
    int ranks = launch.ranks().size();
    int before = 0;
    for (Share other :
        shares.values().stream().sorted(Comparator.comparingInt(Share::first)).toList()) {
      if ((before + ranks) * each > other.first()) {
        before = Math.max(before, Math.ceilDiv(other.end(), each));
      }
    }
    return new Share(
        before * each, (before + ranks) * each, ranks, before + forOtherAgents(launch));
  }

  /** A call that uses only this agent of a machine leaves room for one like it on each other. */
  private int forOtherAgents(Launch launch) {
    int ranks = launch.ranks().size();
    return launch.machineRanks() == ranks ? agentsBefore * ranks : 0;
  }

  private Launch placed(Object call, Launch launch) {
    Share own = requireNonNull(shares.get(call));
    int all = shares.values().stream().mapToInt(Share::ranks).sum();
    return launch
        .beside(all - own.ranks(), own.ranksBefore())
        .withVariables(gpus.variablesOf(call, launch));
  }
}

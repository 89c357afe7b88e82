package dev.muster.launcher.plan;

import dev.muster.launcher.hosts.HostEntry;
import dev.muster.launcher.hosts.RankPlacement;
import dev.muster.launcher.protocol.App;
import dev.muster.launcher.protocol.BindTo;
import dev.muster.launcher.protocol.ControlMessage.Launch;
import dev.muster.launcher.protocol.Rendezvous;
import dev.muster.settings.Settings;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.IntUnaryOperator;

/**
 * All that is decided before a job starts. {@link Launch} describes the fields.
 *
 * @param colocatedHosts the indices of the hosts whose agents share the CPUs and memory of one
 *     machine
 * @param label what goes before each line of output, where %r is the rank and %h its host
 * @param timeout how long the job may run
 */
public record JobSpec(
    String name,
    RankPlacement placement,
    Set<Integer> colocatedHosts,
    List<App> apps,
    Map<String, String> environment,
    BindTo bindTo,
    boolean interactive,
    Settings settings,
    String label,
    Optional<Duration> timeout,
    HostPool pool) {

  /** Returns the message that prepares an agent which will run only the ranks of spawned jobs. */
  public Launch launchWithoutRanks(HostEntry host) {
    return new Launch(
        name,
        host.name(),
        placement.size(),
        List.of(),
        0,
        apps.subList(0, 1),
        environment,
        host.iface(),
        bindTo,
        false,
        0,
        Rendezvous.NONE);
  }

  /** Returns the prefix of a rank's lines of output, with {@code job} before the rank's number. */
  public String labelOf(String job, int rank) {
    return label.replace("%r", job + rank).replace("%h", placement.hostNameOf(rank));
  }

  /**
   * Returns the message that starts a host's ranks. They share the machine with the ranks that
   * already run there, which the function counts by host index.
   */
  public Launch launch(int hostIndex, IntUnaryOperator runningAt, Rendezvous rendezvous) {
    int machineRanks = 0;
    int machineOffset = 0;
    for (int colocated : colocatedHosts.contains(hostIndex) ? colocatedHosts : Set.of(hostIndex)) {
      int starting = placement.hosts().get(colocated).ranks().size();
      machineRanks += starting + runningAt.applyAsInt(colocated);
      machineOffset += (colocated < hostIndex ? starting : 0) + runningAt.applyAsInt(colocated);
    }
    RankPlacement.PlacedHost own = placement.hosts().get(hostIndex);
    List<App> ownApps = new ArrayList<>();
    for (int rank : own.ranks()) {
      App app = App.of(rank, apps);
      if (ownApps.isEmpty() || ownApps.getLast().number() != app.number()) {
        ownApps.add(app);
      }
    }
    return new Launch(
        name,
        own.entry().name(),
        placement.size(),
        own.ranks(),
        machineRanks,
        ownApps,
        environment,
        own.entry().iface(),
        bindTo,
        interactive,
        machineOffset,
        rendezvous);
  }
}

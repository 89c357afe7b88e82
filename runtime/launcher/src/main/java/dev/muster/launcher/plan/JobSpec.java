package dev.muster.launcher.plan;

import dev.muster.launcher.hosts.HostEntry;
import dev.muster.launcher.hosts.RankPlacement;
import dev.muster.launcher.protocol.App;
import dev.muster.launcher.protocol.BindTo;
import dev.muster.launcher.protocol.ControlMessage.Launch;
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
 * @param colocatedHosts the sites whose agents share the CPUs and memory of one machine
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

  /** Readies the agent of a host that has none of this job's ranks for those of spawned jobs. */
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
        false);
  }

  /** The rank is shown after {@code job}. */
  public String labelOf(String job, int rank) {
    return label.replace("%r", job + rank).replace("%h", placement.hostNameOf(rank));
  }

  /** The ranks get a share of what they have in common with those that a site runs already. */
  public Launch launch(int site, IntUnaryOperator runningAt) {
    int machineRanks = 0;
    for (int neighbour : colocatedHosts.contains(site) ? colocatedHosts : Set.of(site)) {
      machineRanks +=
          placement.hosts().get(neighbour).ranks().size() + runningAt.applyAsInt(neighbour);
    }
    RankPlacement.PlacedHost own = placement.hosts().get(site);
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
        interactive);
  }
}

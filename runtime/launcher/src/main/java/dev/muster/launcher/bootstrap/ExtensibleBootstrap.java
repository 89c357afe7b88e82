package dev.muster.launcher.bootstrap;

import dev.muster.launcher.hosts.HostEntry;
import dev.muster.launcher.hosts.RankPlacement;
import dev.muster.launcher.hosts.RankPlacement.PlacedHost;
import dev.muster.launcher.protocol.ControlReceiver;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Collectors;

/** Wraps a job's bootstrap, and opens another for each host that only a spawn needs. */
final class ExtensibleBootstrap implements Bootstrap {
  private final Bootstrap planned;
  private final Set<HostEntry> plannedHosts;
  private final Function<RankPlacement, Bootstrap> factory;
  private final List<Bootstrap> addedForSpawns = new ArrayList<>();
  private boolean closed;

  ExtensibleBootstrap(RankPlacement placement, Function<RankPlacement, Bootstrap> factory) {
    this.planned = factory.apply(placement);
    this.plannedHosts =
        placement.hosts().stream().map(PlacedHost::entry).collect(Collectors.toSet());
    this.factory = factory;
  }

  @Override
  public void connect(HostEntry host, ControlReceiver receiver) throws InterruptedException {
    (plannedHosts.contains(host) ? planned : open(host)).connect(host, receiver);
  }

  private synchronized Bootstrap open(HostEntry host) throws InterruptedException {
    if (closed) {
      throw new InterruptedException();
    }
    addedForSpawns.add(
        factory.apply(new RankPlacement(1, List.of(new PlacedHost(host, List.of(0))), List.of(0))));
    return addedForSpawns.getLast();
  }

  @Override
  public synchronized void close() {
    closed = true;
    planned.close();
    addedForSpawns.forEach(Bootstrap::close);
  }
}

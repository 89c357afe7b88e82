package dev.muster.testing;

import dev.muster.bootstrap.launch.LaunchContext;
import dev.muster.bootstrap.remote.InterJobFabric;
import dev.muster.collective.selection.TuningTable;
import dev.muster.communicator.Communicator;
import dev.muster.context.CommunicatorContext;
import dev.muster.context.ContextIds;
import dev.muster.context.PeerLocations;
import dev.muster.context.RankResources;
import dev.muster.diagnosis.CallSiteLocator;
import dev.muster.engine.Engine;
import dev.muster.fabric.Doorbell;
import dev.muster.group.ProcessGroup;
import dev.muster.pointtopoint.BufferedSends;
import dev.muster.rank.Rank;
import dev.muster.request.Requests;
import dev.muster.settings.Settings;
import java.util.Set;

/** The communicators of a {@link Rank}, on an engine that the test has made. */
public final class SimulatedRank {
  public final Engine engine;
  public final Requests requests;
  public final BufferedSends bufferedSends;
  public final Communicator world;
  private final RankResources resources;

  public SimulatedRank(
      LaunchContext launch, Engine engine, Doorbell doorbell, int[] hosts, TuningTable table) {
    int rank = launch.pmi().rank();
    InterJobFabric unopened =
        new InterJobFabric(launch, Settings.from(launch.environment()), 0, doorbell);
    PeerLocations peers = new PeerLocations(rank, hosts, Set.of(), unopened.remotePeers());
    this.resources =
        RankResources.create(engine, peers, unopened, table, false, CallSiteLocator.BY_STACK);
    this.engine = engine;
    this.requests = resources.requests();
    this.bufferedSends = new BufferedSends(engine);
    this.world =
        Communicator.predefined(
            CommunicatorContext.predefined(
                resources, ProcessGroup.world(hosts.length), rank, ContextIds.WORLD),
            bufferedSends);
  }

  public void finish() {
    engine.beginFinalize();
    world.context().finalizeBarrier(false);
    engine.close("the rank has been finalized");
    resources.executions().close();
  }
}

package dev.muster.comm;

import dev.muster.bootstrap.Frontier;
import dev.muster.bootstrap.Frontiers;
import dev.muster.bootstrap.Launch;
import dev.muster.collective.selection.TuningTable;
import dev.muster.diagnosis.Locator;
import dev.muster.engine.Engine;
import dev.muster.fabric.Doorbell;
import java.util.Set;

/** The communicators of a {@link Rank}, on an engine that the test has made. */
public final class SimulatedRank {
  public final Engine engine;
  public final Requests requests;
  public final BufferedSends bufferedSends;
  public final Communicator world;
  private final Shared shared;

  public SimulatedRank(
      Launch launch, Engine engine, Doorbell doorbell, int[] hosts, TuningTable table) {
    int rank = launch.job().rank();
    Frontier frontier = Frontiers.unopened(launch, doorbell);
    Roster roster = new Roster(rank, hosts, Set.of(), frontier.foreigners());
    this.shared = new Shared(engine, roster, frontier, table, false, Locator.BY_STACK);
    this.engine = engine;
    this.requests = shared.requests;
    this.bufferedSends = shared.bufferedSends;
    this.world =
        new Communicator(Circle.predefined(shared, Members.world(hosts.length), rank, 0), 0, null);
  }

  public void finish() {
    engine.beginFinalize();
    world.circle.finalizeBarrier();
    engine.close("the rank has been finalized");
    shared.executions.close();
  }
}

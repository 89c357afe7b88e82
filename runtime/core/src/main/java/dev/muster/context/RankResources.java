package dev.muster.context;

import dev.muster.bootstrap.remote.InterJobFabric;
import dev.muster.check.OpenRequests;
import dev.muster.collective.schedule.ExecutionPool;
import dev.muster.collective.selection.TuningTable;
import dev.muster.diagnosis.CallSiteLocator;
import dev.muster.engine.Engine;
import dev.muster.request.Requests;
import org.jspecify.annotations.Nullable;

/**
 * What all communicators of one rank share.
 *
 * @param openRequests null unless {@code MUSTER_CHECK} is on
 */
public record RankResources(
    Engine engine,
    CallSiteLocator locator,
    PeerLocations peers,
    InterJobFabric interJobFabric,
    Requests requests,
    ExecutionPool executions,
    ContextIds contextIds,
    @Nullable OpenRequests openRequests) {

  public static RankResources create(
      Engine engine,
      PeerLocations peers,
      InterJobFabric interJobFabric,
      TuningTable table,
      boolean checked,
      CallSiteLocator locator) {
    OpenRequests openRequests = checked ? new OpenRequests(locator) : null;
    return new RankResources(
        engine,
        locator,
        peers,
        interJobFabric,
        new Requests(engine, openRequests),
        new ExecutionPool(engine, table),
        new ContextIds(),
        openRequests);
  }

  /** Whether {@code MUSTER_CHECK} is on, so that ranks compare their calls. */
  public boolean isChecked() {
    return openRequests != null;
  }

  /** Opens the fabric to remote jobs if need be; see {@link InterJobFabric#businessCard}. */
  public String remoteBusinessCard() {
    return engine.get(_ -> interJobFabric.businessCard(engine::addFabric));
  }
}

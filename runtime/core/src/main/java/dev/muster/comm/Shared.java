package dev.muster.comm;

import dev.muster.bootstrap.Frontier;
import dev.muster.collective.schedule.ExecutionPool;
import dev.muster.collective.selection.TuningTable;
import dev.muster.diagnosis.CallException;
import dev.muster.diagnosis.ErrorClass;
import dev.muster.diagnosis.Locator;
import dev.muster.engine.Engine;
import java.util.concurrent.atomic.AtomicLong;
import org.jspecify.annotations.Nullable;

/** What all of a rank's communicators have in common. */
final class Shared {
  final Engine engine;
  final Locator locator;
  final Roster roster;
  final Frontier frontier;
  final Ties ties;
  final Requests requests;
  final ExecutionPool executions;
  final BufferedSends bufferedSends;

  /** Null unless the rank checks its program's calls. */
  final @Nullable OpenRequests checker;

  /** The lowest context that this rank has not used: the world and self have the first. */
  private final AtomicLong nextContext = new AtomicLong(2 * Circle.CONTEXTS);

  Shared(
      Engine engine,
      Roster roster,
      Frontier frontier,
      TuningTable table,
      boolean checked,
      Locator locator) {
    this.engine = engine;
    this.locator = locator;
    this.roster = roster;
    this.frontier = frontier;
    this.requests = new Requests(engine);
    this.ties = new Ties(engine, roster, frontier);
    this.executions = new ExecutionPool(engine, table);
    this.bufferedSends = new BufferedSends(engine);
    this.checker = checked ? new OpenRequests(locator) : null;
  }

  /** See {@link Frontier#passport}. */
  String passport() {
    return engine.get(_ -> frontier.passport(engine::addFabric));
  }

  int newContext() {
    long context = nextContext.getAndAdd(Circle.CONTEXTS);
    if (context > Integer.MAX_VALUE - Circle.CONTEXTS) {
      throw new CallException(ErrorClass.OTHER, "a rank can make at most 2^29 communicators");
    }
    return (int) context;
  }
}

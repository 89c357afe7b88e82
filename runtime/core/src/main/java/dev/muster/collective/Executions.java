package dev.muster.collective;

import dev.muster.datatype.reduction.Reducer;
import dev.muster.engine.Engine;
import java.util.ArrayDeque;

/** A rank's spare {@link Execution}s, so that a collective allocates nothing. */
public final class Executions implements AutoCloseable {
  private static final int MAX_SPARE = 256;

  /** Freeing native memory stops every thread, so collectives that overlap should find theirs. */
  private static final long MAX_SPARE_SCRATCH_BYTES = 64 << 20;

  /** Executions advance one at a time, so one serves all. */
  final Reducer reducer = new Reducer();

  private final Engine engine;
  private Table table;
  private final ArrayDeque<Execution> spare = new ArrayDeque<>();
  private long spareScratchBytes;

  public Executions(Engine engine, Table table) {
    this.engine = engine;
    this.table = table;
  }

  public Table table() {
    return table;
  }

  /** All ranks must change theirs between the same two collectives. */
  public void follow(Table next) {
    table = next;
  }

  public Execution take() {
    engine.enter();
    Execution execution = spare.pollLast();
    if (execution != null) {
      spareScratchBytes -= execution.scratchBytes();
      execution.reuse();
    }
    engine.leave();
    return execution == null ? new Execution(this) : execution;
  }

  /** Called within the engine. */
  void giveBack(Execution execution) {
    if (spare.size() < MAX_SPARE
        && spareScratchBytes + execution.scratchBytes() <= MAX_SPARE_SCRATCH_BYTES) {
      spareScratchBytes += execution.scratchBytes();
      spare.addLast(execution);
    } else {
      execution.freeScratch();
    }
  }

  @Override
  public void close() {
    spare.forEach(Execution::freeScratch);
  }
}

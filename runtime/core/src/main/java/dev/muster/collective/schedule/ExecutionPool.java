package dev.muster.collective.schedule;

import dev.muster.collective.selection.TuningTable;
import dev.muster.datatype.reduction.Reducer;
import dev.muster.engine.Engine;
import dev.muster.memory.Memory;
import java.util.ArrayDeque;

/**
 * Keeps a rank's released {@link ScheduleExecution}s for reuse, so that a collective allocates
 * nothing.
 */
public final class ExecutionPool implements AutoCloseable {
  /** The most scratch memory that a {@link DirectExecution} can have. */
  static final long DIRECT_SCRATCH_BYTES = 256 << 10;

  private static final int MAX_FREE = 256;

  /**
   * Freeing native memory pauses every thread, so the pool keeps enough for collectives that
   * overlap.
   */
  private static final long MAX_FREE_SCRATCH_BYTES = 64 << 20;

  /** Executions advance one at a time, so they can share it. */
  final Reducer reducer = new Reducer();

  final Engine engine;
  private TuningTable table;
  private final ArrayDeque<ScheduleExecution> free = new ArrayDeque<>();
  private long freeScratchBytes;
  private final ScratchMemory directScratch = new ScratchMemory();

  public ExecutionPool(Engine engine, TuningTable table) {
    this.engine = engine;
    this.table = table;
  }

  public TuningTable table() {
    return table;
  }

  /** Replaces the tuning table. All ranks must do so between the same two collectives. */
  public void setTable(TuningTable next) {
    table = next;
  }

  public ScheduleExecution take() {
    engine.enter();
    ScheduleExecution execution = free.pollLast();
    if (execution != null) {
      freeScratchBytes -= execution.scratchBytes();
      execution.reuse();
    }
    engine.leave();
    return execution == null ? new ScheduleExecution(this) : execution;
  }

  /** The scratch memory of the direct execution that is within the engine. */
  Memory directScratch() {
    return directScratch.memory();
  }

  /** Called within the engine, before a direct execution that needs so much. */
  void reserveDirectScratch(long bytes) {
    directScratch.reserve(bytes);
  }

  /** Called within the engine. */
  void giveBack(ScheduleExecution execution) {
    if (free.size() < MAX_FREE
        && freeScratchBytes + execution.scratchBytes() <= MAX_FREE_SCRATCH_BYTES) {
      freeScratchBytes += execution.scratchBytes();
      free.addLast(execution);
    } else {
      execution.freeScratch();
    }
  }

  @Override
  public void close() {
    free.forEach(ScheduleExecution::freeScratch);
    directScratch.free();
  }
}

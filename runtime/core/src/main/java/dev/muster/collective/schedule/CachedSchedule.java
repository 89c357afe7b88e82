package dev.muster.collective.schedule;

import dev.muster.collective.Participants;
import dev.muster.collective.selection.TuningTable;
import dev.muster.datatype.Type;
import dev.muster.datatype.reduction.NativeKernels;
import dev.muster.datatype.reduction.ReduceOp;
import dev.muster.memory.ElementType;
import dev.muster.memory.Memory;
import org.jspecify.annotations.Nullable;

/**
 * The schedule of a blocking collective, kept for later calls with the same arguments but for their
 * buffers. Those calls skip the checks that the first one has passed, and the algorithm.
 */
public final class CachedSchedule {
  /** A schedule grows with the ranks, and is then a small part of the call's cost. */
  private static final int MAX_STEPS = 256;

  private final ExecutionPool pool;
  private final TuningTable table;
  private final Participants participants;
  private final Schedule schedule;
  private final @Nullable DirectExecution direct;
  private final boolean isEmpty;
  private final ReduceOp op;
  private final Type type;

  /** The elements of each buffer, or null if the call does not use it. */
  private final @Nullable ElementType inputElements;

  private final @Nullable ElementType outputElements;

  @SuppressWarnings("ReferenceEquality")
  private CachedSchedule(
      ScheduleExecution first, Participants participants, Memory input, Memory output) {
    Schedule written = first.schedule();
    this.pool = first.pool;
    this.table = pool.table();
    this.participants = participants;
    this.isEmpty = written.length() == 0;
    this.op = first.op();
    this.type = first.type();
    this.inputElements = input == Memory.NONE ? null : input.element();
    this.outputElements = output == Memory.NONE ? null : output.element();
    int kernel = NativeKernels.find(op, type);
    this.direct =
        DirectExecution.suits(written, kernel)
            ? new DirectExecution(pool, written, participants, kernel)
            : null;
    this.schedule = direct != null ? direct.schedule : written.copy();
  }

  /**
   * Keeps the schedule that has been written for these buffers, or returns null if it is too long.
   */
  public static @Nullable CachedSchedule of(
      ScheduleExecution first, Participants participants, Memory input, Memory output) {
    return first.schedule().length() <= MAX_STEPS
        ? new CachedSchedule(first, participants, input, output)
        : null;
  }

  /** Whether the rank has been tuned since the schedule was written. */
  @SuppressWarnings("ReferenceEquality")
  public boolean isOutdated() {
    return table != pool.table();
  }

  /** Whether these buffers would pass the call's checks, and give the same schedule. */
  public boolean suits(Memory input, Memory output) {
    long read = schedule.inputBytesUsed();
    long written = schedule.outputBytesUsed();
    return !isOutdated()
        && (inputElements == null || input.isFlatWith(inputElements, read))
        && (outputElements == null
            || (output.isFlatWith(outputElements, written) && !output.isReadOnly()))
        && !input.mayOverlap(read, output, written);
  }

  /** Whether the call has nothing to do, as one with no data. */
  public boolean isEmpty() {
    return isEmpty;
  }

  /**
   * Runs as much as needs no wait. Returns null if that is all, or else the rest, to be started.
   */
  public @Nullable ScheduleExecution run(int tag, Memory input, Memory output) {
    if (direct != null) {
      direct.next = 0;
      pool.engine.runDirectly(direct, tag, input, output);
      if (direct.isFinished()) {
        return null;
      }
    }
    ScheduleExecution rest = prepare(tag, input, output);
    if (direct != null) {
      rest.skipTo(direct.next, direct.leftInScratch);
      direct.leftInScratch = Memory.NONE;
    }
    return rest;
  }

  /** Writes the steps for native code: see {@link NativeSteps#write}. */
  public int writeForNativeCode(NativeSteps target, int tag, Memory input, Memory output) {
    return direct == null ? NativeSteps.UNSUITABLE : target.write(direct, tag, input, output);
  }

  /** Returns the part that native code has left undone, to be started. */
  public ScheduleExecution resume(int tag, int step, Memory scratch, Memory input, Memory output) {
    ScheduleExecution rest = prepare(tag, input, output);
    rest.skipTo(step, scratch.slice(0, schedule.scratchBytes()));
    return rest;
  }

  private ScheduleExecution prepare(int tag, Memory input, Memory output) {
    ScheduleExecution rest = pool.take();
    rest.lend(schedule, op, type);
    rest.prepare(
        participants,
        tag,
        inputElements == null ? Memory.NONE : input,
        outputElements == null ? Memory.NONE : output);
    return rest;
  }
}

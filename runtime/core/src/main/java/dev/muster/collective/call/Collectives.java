package dev.muster.collective.call;

import static dev.muster.collective.schedule.Schedule.INPUT;
import static dev.muster.collective.schedule.Schedule.OUTPUT;

import dev.muster.check.Arguments;
import dev.muster.check.CallDescription;
import dev.muster.check.DataDescription;
import dev.muster.collective.BlockLayout;
import dev.muster.collective.Subgroup;
import dev.muster.collective.algorithm.IntercommAlgorithms;
import dev.muster.collective.algorithm.allreduce.AllReduceAlgorithms;
import dev.muster.collective.algorithm.barrier.BarrierAlgorithms;
import dev.muster.collective.algorithm.broadcast.BroadcastAlgorithms;
import dev.muster.collective.algorithm.reduce.DoublingScan;
import dev.muster.collective.algorithm.reduce.ReduceAlgorithms;
import dev.muster.collective.algorithm.reduce.ReduceScatterAlgorithms;
import dev.muster.collective.schedule.Schedule;
import dev.muster.collective.schedule.ScheduleExecution;
import dev.muster.context.CollectiveMode;
import dev.muster.context.CollectiveTag;
import dev.muster.context.CommunicatorContext;
import dev.muster.context.CommunicatorState;
import dev.muster.datatype.Type;
import dev.muster.datatype.packing.PackedData;
import dev.muster.datatype.reduction.ReduceOp;
import dev.muster.diagnosis.ErrorClass;
import dev.muster.engine.operation.Operation;
import dev.muster.group.SpecialRanks;
import dev.muster.memory.Memory;
import org.jspecify.annotations.Nullable;

/**
 * A communicator's barrier, broadcast and reductions. Each call checks its arguments, has an
 * algorithm write a schedule, and runs that. Arguments that matter only at the root are not checked
 * elsewhere. A reduction is in place if its two buffers are the same object. Within one group, a
 * call with no data has no messages, as every rank knows that there is none.
 */
@SuppressWarnings("ReferenceEquality")
public final class Collectives {
  private final CommunicatorState comm;
  private final CommunicatorContext context;
  private final CollectiveMode mode;

  /** Null unless its calls block, and are the program's. */
  private final @Nullable RecentCalls recent;

  public Collectives(CommunicatorState comm, CollectiveMode mode) {
    this(comm, mode, null);
  }

  /** Makes the blocking calls, which reuse their schedules. */
  public Collectives(CommunicatorState comm, RecentCalls recent) {
    this(comm, CollectiveMode.BLOCKING, recent);
  }

  private Collectives(CommunicatorState comm, CollectiveMode mode, @Nullable RecentCalls recent) {
    this.recent = recent;
    this.comm = comm;
    this.context = comm.context();
    this.mode = mode;
  }

  public Operation barrier() {
    RecentCall call = find(CollectiveTag.BARRIER, 0, null, null, 0, false);
    return call.run(Memory.NONE, Memory.NONE) ? Operation.DONE : barrier(call);
  }

  private Operation barrier(RecentCall call) {
    if (context.isChecked()) {
      context.checkSameCall(CallDescription.of(context.callSite(), "barrier"), mode);
    }
    ScheduleExecution execution = newExecution();
    BarrierAlgorithms.write(execution.begin(context.subgroup()));
    return run(call, CollectiveTag.BARRIER, execution, Memory.NONE, Memory.NONE);
  }

  public Operation broadcast(@Nullable Memory buffer, long count, Type type, int root) {
    RecentCall call = find(CollectiveTag.BROADCAST, count, type, null, root, false);
    return call.run(Memory.NONE, orNone(buffer))
        ? Operation.DONE
        : broadcast(call, buffer, count, type, root);
  }

  private Operation broadcast(
      RecentCall call, @Nullable Memory buffer, long count, Type type, int root) {
    boolean isRoot = comm.isRoot(root);
    boolean takesNoPart = root == SpecialRanks.PROC_NULL;
    Memory memory =
        takesNoPart
            ? Memory.NONE
            : isRoot
                ? Arguments.source(buffer, count, type)
                : Arguments.target(buffer, count, type);
    long bytes = count * type.bytes();
    checkSameCall("bcast", root, null, type, bytes);
    ScheduleExecution execution = newExecution();
    Schedule schedule = execution.begin(comm.subgroup());
    Subgroup remote = comm.remoteSubgroup();
    if (remote == null && bytes > 0) {
      BroadcastAlgorithms.write(schedule, OUTPUT, bytes, root);
    } else if (remote != null && !takesNoPart) {
      IntercommAlgorithms.broadcast(
          schedule, remote, OUTPUT, bytes, isRoot ? Subgroup.NOT_A_MEMBER : root);
    }
    return run(call, CollectiveTag.BROADCAST, execution, Memory.NONE, memory);
  }

  public Operation reduce(
      @Nullable Memory send,
      @Nullable Memory receive,
      long count,
      Type type,
      ReduceOp op,
      int root) {
    RecentCall call = find(CollectiveTag.REDUCE, count, type, op, root, send == receive);
    return call.run(orNone(send), orNone(receive))
        ? Operation.DONE
        : reduce(call, send, receive, count, type, op, root);
  }

  private Operation reduce(
      RecentCall call,
      @Nullable Memory send,
      @Nullable Memory receive,
      long count,
      Type type,
      ReduceOp op,
      int root) {
    boolean isRoot = comm.isRoot(root);
    Memory output = isRoot ? Arguments.target(receive, count, type) : Memory.NONE;
    Memory input = root < 0 ? Memory.NONE : Arguments.source(send, count, type);
    checkOperands(input, output, type, op);
    long bytes = count * type.bytes();
    checkSameCall("reduce", root, op, type, bytes);
    ScheduleExecution execution = newExecution();
    Schedule schedule = execution.begin(comm.subgroup(), op, type);
    Subgroup remote = comm.remoteSubgroup();
    if (remote == null && bytes > 0) {
      ReduceAlgorithms.write(
          schedule, isRoot ? inputAt(send, receive) : INPUT, OUTPUT, bytes, root);
    } else if (remote != null && root != SpecialRanks.PROC_NULL) {
      IntercommAlgorithms.reduce(
          schedule, remote, INPUT, OUTPUT, bytes, isRoot ? Subgroup.NOT_A_MEMBER : root);
    }
    return run(call, CollectiveTag.REDUCE, execution, input, output);
  }

  public Operation allReduce(
      @Nullable Memory send, @Nullable Memory receive, long count, Type type, ReduceOp op) {
    RecentCall call = find(CollectiveTag.ALL_REDUCE, count, type, op, 0, send == receive);
    return call.run(orNone(send), orNone(receive))
        ? Operation.DONE
        : allReduce(call, send, receive, count, type, op);
  }

  private Operation allReduce(
      RecentCall call,
      @Nullable Memory send,
      @Nullable Memory receive,
      long count,
      Type type,
      ReduceOp op) {
    Memory output = Arguments.target(receive, count, type);
    Memory input = Arguments.source(send, count, type);
    checkOperands(input, output, type, op);
    long bytes = count * type.bytes();
    checkSameCall("allReduce", CallDescription.NO_ROOT, op, type, bytes);
    ScheduleExecution execution = newExecution();
    Schedule schedule = execution.begin(comm.subgroup(), op, type);
    Subgroup remote = comm.remoteSubgroup();
    if (remote != null) {
      IntercommAlgorithms.allReduce(schedule, remote, INPUT, OUTPUT, bytes);
    } else if (bytes > 0) {
      AllReduceAlgorithms.write(schedule, inputAt(send, receive), OUTPUT, bytes);
    }
    return run(call, CollectiveTag.ALL_REDUCE, execution, input, output);
  }

  public Operation reduceScatter(
      @Nullable Memory send,
      @Nullable Memory receive,
      int @Nullable [] counts,
      Type type,
      ReduceOp op) {
    return reduceScatter(
        send,
        receive,
        Arguments.naturals(ErrorClass.COUNT, "recvcounts", counts, comm.size()),
        type,
        op);
  }

  /** As above, with counts that are known not to be negative. It overwrites the array. */
  public Operation reduceScatter(
      @Nullable Memory send, @Nullable Memory receive, long[] lengths, Type type, ReduceOp op) {
    return reduceScatter(RecentCall.UNRECORDED, send, receive, lengths, type, op);
  }

  /** As above, for a call that the binding has tried to repeat. */
  public Operation reduceScatter(
      RecentCall call,
      @Nullable Memory send,
      @Nullable Memory receive,
      long[] lengths,
      Type type,
      ReduceOp op) {
    long own = lengths[comm.rank()];
    long total = 0;
    for (int rank = 0; rank < lengths.length; rank++) {
      total += lengths[rank];
      lengths[rank] *= type.bytes();
    }
    return reduceScatter(
        call,
        send,
        total,
        receive,
        own,
        BlockLayout.packed(inputAt(send, receive), lengths),
        type,
        op);
  }

  public Operation reduceScatterBlock(
      @Nullable Memory send, @Nullable Memory receive, long count, Type type, ReduceOp op) {
    RecentCall call = find(CollectiveTag.REDUCE_SCATTER, count, type, op, 0, send == receive);
    return call.run(orNone(send), orNone(receive))
        ? Operation.DONE
        : reduceScatterBlock(call, send, receive, count, type, op);
  }

  private Operation reduceScatterBlock(
      RecentCall call,
      @Nullable Memory send,
      @Nullable Memory receive,
      long count,
      Type type,
      ReduceOp op) {
    BlockLayout blocks =
        BlockLayout.even(inputAt(send, receive), comm.size(), count * type.bytes());
    long total = Arguments.forEach(count, comm.size());
    return reduceScatter(call, send, total, receive, count, blocks, type, op);
  }

  public Operation scan(
      @Nullable Memory send,
      @Nullable Memory receive,
      long count,
      Type type,
      ReduceOp op,
      boolean exclusive) {
    RecentCall call = find(CollectiveTag.SCAN, count, type, op, exclusive ? 1 : 0, send == receive);
    return call.run(orNone(send), orNone(receive))
        ? Operation.DONE
        : scan(call, send, receive, count, type, op, exclusive);
  }

  private Operation scan(
      RecentCall call,
      @Nullable Memory send,
      @Nullable Memory receive,
      long count,
      Type type,
      ReduceOp op,
      boolean exclusive) {
    comm.requireIntra("scan");
    boolean unused = exclusive && comm.rank() == 0 && send != receive;
    Memory output = unused ? Memory.NONE : Arguments.target(receive, count, type);
    Memory input = Arguments.source(send, count, type);
    checkOperands(input, output, type, op);
    long bytes = count * type.bytes();
    checkSameCall(exclusive ? "exScan" : "scan", CallDescription.NO_ROOT, op, type, bytes);
    ScheduleExecution execution = newExecution();
    Schedule schedule = execution.begin(comm.subgroup(), op, type);
    if (bytes > 0) {
      DoublingScan.write(schedule, inputAt(send, receive), OUTPUT, bytes, exclusive);
    }
    return run(call, CollectiveTag.SCAN, execution, input, output);
  }

  private static void checkOperands(Memory input, Memory output, Type type, ReduceOp op) {
    op.check(type);
    PackedData.checkOperand(input, type);
    PackedData.checkOperand(output, type);
  }

  private Operation reduceScatter(
      RecentCall call,
      @Nullable Memory send,
      long total,
      @Nullable Memory receive,
      long own,
      BlockLayout blocks,
      Type type,
      ReduceOp op) {
    Memory input = Arguments.source(send, total, type);
    Memory output = Arguments.target(receive, send == receive ? total : own, type);
    checkOperands(input, output, type, op);
    checkSameCall("reduceScatter", CallDescription.NO_ROOT, op, type, blocks.total());
    ScheduleExecution execution = newExecution();
    Schedule schedule = execution.begin(comm.subgroup(), op, type);
    Subgroup remote = comm.remoteSubgroup();
    if (remote != null) {
      IntercommAlgorithms.reduceScatter(schedule, remote, blocks, OUTPUT);
    } else if (blocks.total() > 0) {
      ReduceScatterAlgorithms.write(schedule, blocks, OUTPUT);
    }
    return run(call, CollectiveTag.REDUCE_SCATTER, execution, input, output);
  }

  /**
   * The position of the input in the schedule, which is that of the output if the call is in place.
   */
  private static long inputAt(@Nullable Memory send, @Nullable Memory receive) {
    return send == receive ? OUTPUT : INPUT;
  }

  private void checkSameCall(String call, int root, @Nullable ReduceOp op, Type type, long bytes) {
    if (context.isChecked()) {
      // The two groups of an intercommunicator give different arguments by design.
      context.checkSameCall(
          comm.isInter()
              ? CallDescription.of(context.callSite(), call)
              : CallDescription.of(
                  context.callSite(), call, root, op, DataDescription.of(type, bytes)),
          mode);
    }
  }

  private RecentCall find(
      CollectiveTag kind,
      long count,
      @Nullable Type type,
      @Nullable ReduceOp op,
      int root,
      boolean inPlace) {
    return recent == null
        ? RecentCall.UNRECORDED
        : recent.find(kind, 0, null, count, type, op, root, inPlace);
  }

  private static Memory orNone(@Nullable Memory buffer) {
    return buffer == null ? Memory.NONE : buffer;
  }

  private Operation run(
      RecentCall call,
      CollectiveTag kind,
      ScheduleExecution execution,
      Memory input,
      Memory output) {
    call.keep(execution, input, output);
    return context.run(kind, mode, execution, input, output);
  }

  private ScheduleExecution newExecution() {
    return context.resources().executions().take();
  }
}

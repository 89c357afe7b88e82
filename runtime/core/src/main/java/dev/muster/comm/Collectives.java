package dev.muster.comm;

import static dev.muster.collective.Schedule.INPUT;
import static dev.muster.collective.Schedule.OUTPUT;

import dev.muster.collective.AcrossGroups;
import dev.muster.collective.AllReduceAlgorithms;
import dev.muster.collective.BarrierAlgorithms;
import dev.muster.collective.Blocks;
import dev.muster.collective.BroadcastAlgorithms;
import dev.muster.collective.DoublingScan;
import dev.muster.collective.Execution;
import dev.muster.collective.ReduceAlgorithms;
import dev.muster.collective.ReduceScatterAlgorithms;
import dev.muster.collective.Schedule;
import dev.muster.collective.Team;
import dev.muster.datatype.Type;
import dev.muster.datatype.reduction.ReduceOp;
import dev.muster.diagnosis.ErrorClass;
import dev.muster.engine.Operation;
import dev.muster.memory.Memory;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * A communicator's barrier, broadcast and reductions: each checks its arguments, has an algorithm
 * write the schedule, and runs it. Arguments that matter only at the root are not looked at
 * elsewhere. A reduction is in place if its two buffers are one object.
 */
@SuppressWarnings("ReferenceEquality")
public final class Collectives {
  private final Communicator comm;
  private final boolean blocking;
  private final boolean ofLibrary;

  Collectives(Communicator comm, boolean blocking, boolean ofLibrary) {
    this.comm = comm;
    this.blocking = blocking;
    this.ofLibrary = ofLibrary;
  }

  public Operation barrier() {
    if (comm.circle.isChecked()) {
      comm.circle.compare(Intent.of(comm.circle.site(), "barrier"), blocking);
    }
    Execution execution = take();
    BarrierAlgorithms.write(execution.begin(comm.circle.team));
    return run(CollectiveTag.BARRIER, execution, Memory.NONE, Memory.NONE);
  }

  public Operation broadcast(@Nullable Memory buffer, long count, Type type, int root) {
    boolean isRoot = comm.isRoot(root);
    boolean idle = root == PointToPoint.PROC_NULL;
    Memory memory =
        idle
            ? Memory.NONE
            : isRoot
                ? Arguments.source(buffer, count, type)
                : Arguments.target(buffer, count, type);
    long bytes = count * type.bytes();
    compare("bcast", root, null, type, bytes);
    Execution execution = take();
    Schedule schedule = execution.begin(comm.team);
    if (comm.remote == null) {
      BroadcastAlgorithms.write(schedule, OUTPUT, bytes, root);
    } else if (!idle) {
      AcrossGroups.broadcast(schedule, comm.remote, OUTPUT, bytes, isRoot ? Team.OUTSIDE : root);
    }
    return run(CollectiveTag.BROADCAST, execution, Memory.NONE, memory);
  }

  public Operation reduce(
      @Nullable Memory send,
      @Nullable Memory receive,
      long count,
      Type type,
      ReduceOp combiner,
      int root) {
    boolean isRoot = comm.isRoot(root);
    Memory output = isRoot ? Arguments.target(receive, count, type) : Memory.NONE;
    Memory input = root < 0 ? Memory.NONE : Arguments.source(send, count, type);
    combiner.check(type);
    long bytes = count * type.bytes();
    compare("reduce", root, combiner, type, bytes);
    Execution execution = take();
    Schedule schedule = execution.begin(comm.team, combiner, type);
    if (comm.remote == null) {
      ReduceAlgorithms.write(schedule, isRoot ? in(send, receive) : INPUT, OUTPUT, bytes, root);
    } else if (root != PointToPoint.PROC_NULL) {
      AcrossGroups.reduce(
          schedule, comm.remote, INPUT, OUTPUT, bytes, isRoot ? Team.OUTSIDE : root);
    }
    return run(CollectiveTag.REDUCE, execution, input, output);
  }

  public Operation allReduce(
      @Nullable Memory send, @Nullable Memory receive, long count, Type type, ReduceOp combiner) {
    Memory output = Arguments.target(receive, count, type);
    Memory input = Arguments.source(send, count, type);
    combiner.check(type);
    long bytes = count * type.bytes();
    compare("allReduce", Intent.NO_ROOT, combiner, type, bytes);
    Execution execution = take();
    Schedule schedule = execution.begin(comm.team, combiner, type);
    if (comm.remote == null) {
      AllReduceAlgorithms.write(schedule, in(send, receive), OUTPUT, bytes);
    } else {
      AcrossGroups.allReduce(schedule, comm.remote, INPUT, OUTPUT, bytes);
    }
    return run(CollectiveTag.ALL_REDUCE, execution, input, output);
  }

  public Operation reduceScatter(
      @Nullable Memory send,
      @Nullable Memory receive,
      int @Nullable [] counts,
      Type type,
      ReduceOp combiner) {
    return reduceScatter(
        send,
        receive,
        Arguments.naturals(ErrorClass.COUNT, "recvcounts", counts, comm.size()),
        type,
        combiner);
  }

  /** It takes the counts over, which have no negative entry. */
  public Operation reduceScatter(
      @Nullable Memory send,
      @Nullable Memory receive,
      long[] lengths,
      Type type,
      ReduceOp combiner) {
    long own = lengths[comm.rank()];
    long total = Arrays.stream(lengths).sum();
    Arrays.setAll(lengths, rank -> lengths[rank] * type.bytes());
    return reduceScatter(
        send, total, receive, own, Blocks.packed(in(send, receive), lengths), type, combiner);
  }

  public Operation reduceScatterBlock(
      @Nullable Memory send, @Nullable Memory receive, long count, Type type, ReduceOp combiner) {
    Blocks blocks = Blocks.even(in(send, receive), comm.size(), count * type.bytes());
    long total = Arguments.forEach(count, comm.size());
    return reduceScatter(send, total, receive, count, blocks, type, combiner);
  }

  public Operation scan(
      @Nullable Memory send,
      @Nullable Memory receive,
      long count,
      Type type,
      ReduceOp combiner,
      boolean exclusive) {
    comm.requireIntra("scan");
    boolean unused = exclusive && comm.rank() == 0 && send != receive;
    Memory output = unused ? Memory.NONE : Arguments.target(receive, count, type);
    Memory input = Arguments.source(send, count, type);
    combiner.check(type);
    long bytes = count * type.bytes();
    compare(exclusive ? "exScan" : "scan", Intent.NO_ROOT, combiner, type, bytes);
    Execution execution = take();
    Schedule schedule = execution.begin(comm.team, combiner, type);
    DoublingScan.write(schedule, in(send, receive), OUTPUT, bytes, exclusive);
    return run(CollectiveTag.SCAN, execution, input, output);
  }

  private Operation reduceScatter(
      @Nullable Memory send,
      long total,
      @Nullable Memory receive,
      long own,
      Blocks blocks,
      Type type,
      ReduceOp combiner) {
    Memory input = Arguments.source(send, total, type);
    Memory output = Arguments.target(receive, send == receive ? total : own, type);
    combiner.check(type);
    compare("reduceScatter", Intent.NO_ROOT, combiner, type, blocks.total());
    Execution execution = take();
    Schedule schedule = execution.begin(comm.team, combiner, type);
    if (comm.remote == null) {
      ReduceScatterAlgorithms.write(schedule, blocks, OUTPUT);
    } else {
      AcrossGroups.reduceScatter(schedule, comm.remote, blocks, OUTPUT);
    }
    return run(CollectiveTag.REDUCE_SCATTER, execution, input, output);
  }

  private static long in(@Nullable Memory send, @Nullable Memory receive) {
    return send == receive ? OUTPUT : INPUT;
  }

  private void compare(String call, int root, @Nullable ReduceOp combiner, Type type, long bytes) {
    if (comm.circle.isChecked()) {
      // The two groups of an intercommunicator rightly give different arguments.
      comm.circle.compare(
          comm.isInter()
              ? Intent.of(comm.circle.site(), call)
              : Intent.of(comm.circle.site(), call, root, combiner, Load.of(type, bytes)),
          blocking);
    }
  }

  private Execution take() {
    return comm.circle.shared.executions.take();
  }

  private Operation run(CollectiveTag tag, Execution execution, Memory input, Memory output) {
    return comm.circle.run(ofLibrary ? tag.ofLibrary() : tag, execution, input, output, blocking);
  }
}

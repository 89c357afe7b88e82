package dev.muster.abi.collective;

import static dev.muster.abi.constant.Constants.MPIX_EQUAL;

import dev.muster.abi.argument.Buffers;
import dev.muster.abi.argument.IntegerPointer;
import dev.muster.abi.communicator.Comm;
import dev.muster.abi.datatype.Datatype;
import dev.muster.abi.process.Downcalls;
import dev.muster.collective.call.RecentCall;
import dev.muster.collective.call.RecentCalls;
import dev.muster.communicator.Communicator;
import dev.muster.context.CollectiveMode;
import dev.muster.context.CollectiveTag;
import dev.muster.datatype.Primitive;
import dev.muster.datatype.Type;
import dev.muster.datatype.reduction.NativeKernels;
import dev.muster.datatype.reduction.ReduceOp;
import dev.muster.datatype.reduction.Reducer;
import dev.muster.engine.operation.Operation;
import dev.muster.group.SpecialRanks;
import dev.muster.memory.Memory;

/** The barrier, the broadcast and the reductions. */
public final class ReductionCalls {
  public static final boolean INCLUSIVE = false;
  public static final boolean EXCLUSIVE = true;

  private ReductionCalls() {}

  public static Operation barrier(Comm comm, CollectiveMode mode) {
    return comm.core().collectives(mode).barrier();
  }

  public static Operation bcast(
      long buffer, long count, int type, int root, Comm comm, CollectiveMode mode) {
    Type core =
        root == SpecialRanks.PROC_NULL ? Primitive.BYTE : Datatype.forCount(type, count).core;
    return comm.core().collectives(mode).broadcast(Buffers.at(buffer), count, core, root);
  }

  public static Operation reduce(
      long sendbuf,
      long recvbuf,
      long count,
      Datatype type,
      Op op,
      int root,
      Comm comm,
      CollectiveMode mode) {
    if (AliasCheck.isRoot(comm.core(), root)) {
      AliasCheck.check(sendbuf, recvbuf, count);
    }
    Communicator core = comm.core();
    if (op.handle() == MPIX_EQUAL) {
      return EqualReduction.run(sendbuf, recvbuf, count, type.core, root, core, mode);
    }
    boolean receives = core.isInter() ? root == SpecialRanks.ROOT : root == core.rank();
    Memory output = receives ? Buffers.at(recvbuf) : null;
    Memory input = root < 0 ? null : output != null ? input(sendbuf, output) : Buffers.at(sendbuf);
    return core.collectives(mode).reduce(input, output, count, type.core, op.on(type), root);
  }

  public static Operation allreduce(
      long sendbuf,
      long recvbuf,
      long count,
      Datatype type,
      Op op,
      Comm comm,
      CollectiveMode mode) {
    AliasCheck.check(comm.core(), sendbuf, recvbuf, count);
    if (op.handle() == MPIX_EQUAL) {
      Communicator core = comm.core();
      return EqualReduction.run(sendbuf, recvbuf, count, type.core, core.rank(), core, mode);
    }
    Memory output = Buffers.at(recvbuf);
    return comm.core()
        .collectives(mode)
        .allReduce(input(sendbuf, output), output, count, type.core, op.on(type));
  }

  public static Operation reduceScatter(
      long sendbuf,
      long recvbuf,
      IntegerPointer counts,
      Datatype type,
      Op op,
      Comm comm,
      CollectiveMode mode) {
    AliasCheck.check(comm.core(), sendbuf, recvbuf, counts);
    Memory output = Buffers.at(recvbuf);
    Memory input = input(sendbuf, output);
    Communicator core = comm.core();
    ReduceOp operation = op.on(type);
    RecentCall call = RecentCall.UNRECORDED;
    if (mode == CollectiveMode.BLOCKING) {
      boolean inPlace = sendbuf == Buffers.IN_PLACE || sendbuf == recvbuf;
      call =
          core.recentCalls()
              .find(
                  CollectiveTag.REDUCE_SCATTER,
                  0,
                  null,
                  RecentCalls.VARYING,
                  type.core,
                  operation,
                  0,
                  inPlace);
      call = Repeats.with(call, 0, counts, core);
    }
    return call.run(input, output)
        ? Operation.DONE
        : core.collectives(mode)
            .reduceScatter(call, input, output, counts.counts(core.size()), type.core, operation);
  }

  public static Operation reduceScatterBlock(
      long sendbuf,
      long recvbuf,
      long count,
      Datatype type,
      Op op,
      Comm comm,
      CollectiveMode mode) {
    AliasCheck.check(comm.core(), sendbuf, recvbuf, count);
    Memory output = Buffers.at(recvbuf);
    return comm.core()
        .collectives(mode)
        .reduceScatterBlock(input(sendbuf, output), output, count, type.core, op.on(type));
  }

  public static Operation scan(
      boolean exclusive,
      long sendbuf,
      long recvbuf,
      long count,
      Datatype type,
      Op op,
      Comm comm,
      CollectiveMode mode) {
    AliasCheck.check(comm.core(), sendbuf, recvbuf, count);
    Memory output = Buffers.at(recvbuf);
    return comm.core()
        .collectives(mode)
        .scan(input(sendbuf, output), output, count, type.core, op.on(type), exclusive);
  }

  /** The core recognizes a call in place by its input and output being the same object. */
  private static Memory input(long sendbuf, Memory output) {
    return sendbuf == Buffers.IN_PLACE ? output : Buffers.at(sendbuf);
  }

  public static void reduceLocal(long in, long inOut, long count, Datatype type, Op op) {
    AliasCheck.check(in, inOut, count);
    ReduceOp operation = op.on(type);
    Reducer.reduceLocal(Buffers.at(in), Buffers.at(inOut), count, type.core, operation);
    int kernel = NativeKernels.find(operation, type.core);
    if (kernel != NativeKernels.NONE
        && type.isPredefined()
        && type.core.bytes() == type.core.extent()) {
      Downcalls.noteReduction(
          type.handle(), op.handle(), NativeKernels.addressOf(kernel), type.core.bytes());
    }
  }
}

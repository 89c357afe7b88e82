package dev.muster.abi.collective;

import dev.muster.abi.argument.Buffers;
import dev.muster.abi.argument.IntegerPointer;
import dev.muster.abi.argument.Pointers;
import dev.muster.abi.communicator.Comm;
import dev.muster.abi.datatype.Datatype;
import dev.muster.communicator.Communicator;
import dev.muster.datatype.Primitive;
import dev.muster.datatype.Type;
import dev.muster.datatype.reduction.Reducer;
import dev.muster.engine.operation.Operation;
import dev.muster.group.SpecialRanks;
import dev.muster.memory.Memory;

/** The barrier, the broadcast and the reductions. */
public final class ReductionCalls {
  public static final boolean INCLUSIVE = false;
  public static final boolean EXCLUSIVE = true;

  private ReductionCalls() {}

  public static Operation barrier(Comm comm, boolean blocking) {
    return comm.core().collectives(blocking).barrier();
  }

  public static Operation bcast(
      long buffer, long count, int type, int root, Comm comm, boolean blocking) {
    Type core =
        root == SpecialRanks.PROC_NULL ? Primitive.BYTE : Datatype.forCount(type, count).core;
    return comm.core().collectives(blocking).broadcast(Buffers.at(buffer), count, core, root);
  }

  public static Operation reduce(
      long sendbuf,
      long recvbuf,
      long count,
      Datatype type,
      Op op,
      int root,
      Comm comm,
      boolean blocking) {
    Communicator core = comm.core();
    boolean receives = core.isInter() ? root == SpecialRanks.ROOT : root == core.rank();
    Memory output = receives ? Buffers.at(recvbuf) : null;
    Memory input = root < 0 ? null : output != null ? input(sendbuf, output) : Buffers.at(sendbuf);
    return core.collectives(blocking).reduce(input, output, count, type.core, op.on(type), root);
  }

  public static Operation allreduce(
      long sendbuf, long recvbuf, long count, Datatype type, Op op, Comm comm, boolean blocking) {
    Memory output = Buffers.at(recvbuf);
    return comm.core()
        .collectives(blocking)
        .allReduce(input(sendbuf, output), output, count, type.core, op.on(type));
  }

  public static Operation reduceScatter(
      long sendbuf,
      long recvbuf,
      IntegerPointer counts,
      Datatype type,
      Op op,
      Comm comm,
      boolean blocking) {
    Memory output = Buffers.at(recvbuf);
    return comm.core()
        .collectives(blocking)
        .reduceScatter(
            input(sendbuf, output),
            output,
            counts.counts(comm.core().size()),
            type.core,
            op.on(type));
  }

  public static Operation reduceScatterBlock(
      long sendbuf, long recvbuf, long count, Datatype type, Op op, Comm comm, boolean blocking) {
    Memory output = Buffers.at(recvbuf);
    return comm.core()
        .collectives(blocking)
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
      boolean blocking) {
    Memory output = Buffers.at(recvbuf);
    return comm.core()
        .collectives(blocking)
        .scan(input(sendbuf, output), output, count, type.core, op.on(type), exclusive);
  }

  /** The core recognizes a call in place by its input and output being the same object. */
  private static Memory input(long sendbuf, Memory output) {
    return sendbuf == Buffers.IN_PLACE ? output : Buffers.at(sendbuf);
  }

  public static void reduceLocal(long in, long inOut, long count, Datatype type, Op op) {
    Reducer.reduceLocal(Buffers.at(in), Buffers.at(inOut), count, type.core, op.on(type));
  }

  public static Op opCreate(long function, boolean commutes) {
    return new Op(null, Pointers.checked(function, "user_fn"), commutes);
  }

  public static boolean opCommutative(Op op) {
    return op.commutes;
  }

  public static void opFree(IntegerPointer op) {
    Op.HANDLES.free(op);
  }
}

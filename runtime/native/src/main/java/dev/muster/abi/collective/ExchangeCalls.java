package dev.muster.abi.collective;

import static dev.muster.collective.call.RecentCalls.VARYING;

import dev.muster.abi.argument.Buffers;
import dev.muster.abi.argument.IntegerPointer;
import dev.muster.abi.communicator.Comm;
import dev.muster.abi.datatype.Datatype;
import dev.muster.collective.call.CollectiveBuffer;
import dev.muster.collective.call.RecentCall;
import dev.muster.communicator.Communicator;
import dev.muster.context.CollectiveMode;
import dev.muster.context.CollectiveTag;
import dev.muster.datatype.Type;
import dev.muster.engine.operation.Operation;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * The collectives that gather, scatter and exchange blocks. The arguments of a buffer are checked
 * only on the ranks where they are significant.
 */
public final class ExchangeCalls {
  private ExchangeCalls() {}

  public static Operation gather(
      long sendbuf,
      long sendcount,
      int sendtype,
      long recvbuf,
      long count,
      int type,
      int root,
      Comm comm,
      CollectiveMode mode) {
    Communicator core = comm.core();
    RecentCall call =
        Repeats.find(
            core,
            mode,
            CollectiveTag.GATHER,
            sendcount,
            sendtype,
            count,
            type,
            root,
            sendbuf == Buffers.IN_PLACE);
    if (Repeats.run(call, sendbuf, recvbuf)) {
      return Operation.DONE;
    }
    if (AliasCheck.isRoot(core, root)) {
      AliasCheck.checkBlock(core, sendbuf, sendcount, sendtype, recvbuf, count, type);
    }
    return core.exchanges(mode, call)
        .gather(
            evenOrInPlace(sendbuf, sendcount, sendtype), even(recvbuf, count, type), root, true);
  }

  public static Operation gatherv(
      long sendbuf,
      long sendcount,
      int sendtype,
      long recvbuf,
      IntegerPointer counts,
      IntegerPointer displs,
      int type,
      int root,
      Comm comm,
      CollectiveMode mode) {
    Communicator core = comm.core();
    RecentCall call =
        Repeats.find(
            core,
            mode,
            CollectiveTag.GATHER,
            sendcount,
            sendtype,
            VARYING,
            type,
            root,
            sendbuf == Buffers.IN_PLACE);
    if (root == core.rank()) {
      call = Repeats.with(call, 0, counts, core);
      call = Repeats.with(call, 1, displs, core);
    }
    if (Repeats.run(call, sendbuf, recvbuf)) {
      return Operation.DONE;
    }
    if (AliasCheck.isRoot(core, root)) {
      AliasCheck.checkBlock(core, sendbuf, sendcount, sendtype, recvbuf, displs, type);
    }
    return core.exchanges(mode, call)
        .gather(
            evenOrInPlace(sendbuf, sendcount, sendtype),
            varying(recvbuf, counts, displs, type),
            root,
            false);
  }

  public static Operation scatter(
      long sendbuf,
      long sendcount,
      int sendtype,
      long recvbuf,
      long count,
      int type,
      int root,
      Comm comm,
      CollectiveMode mode) {
    Communicator core = comm.core();
    RecentCall call =
        Repeats.find(
            core,
            mode,
            CollectiveTag.SCATTER,
            sendcount,
            sendtype,
            count,
            type,
            root,
            recvbuf == Buffers.IN_PLACE);
    if (Repeats.run(call, sendbuf, recvbuf)) {
      return Operation.DONE;
    }
    if (AliasCheck.isRoot(core, root)) {
      AliasCheck.checkBlock(core, recvbuf, count, type, sendbuf, sendcount, sendtype);
    }
    return core.exchanges(mode, call)
        .scatter(
            even(sendbuf, sendcount, sendtype), evenOrInPlace(recvbuf, count, type), root, true);
  }

  public static Operation scatterv(
      long sendbuf,
      IntegerPointer counts,
      IntegerPointer displs,
      int sendtype,
      long recvbuf,
      long count,
      int type,
      int root,
      Comm comm,
      CollectiveMode mode) {
    Communicator core = comm.core();
    RecentCall call =
        Repeats.find(
            core,
            mode,
            CollectiveTag.SCATTER,
            VARYING,
            sendtype,
            count,
            type,
            root,
            recvbuf == Buffers.IN_PLACE);
    if (root == core.rank()) {
      call = Repeats.with(call, 0, counts, core);
      call = Repeats.with(call, 1, displs, core);
    }
    if (Repeats.run(call, sendbuf, recvbuf)) {
      return Operation.DONE;
    }
    if (AliasCheck.isRoot(core, root)) {
      AliasCheck.checkBlock(core, recvbuf, count, type, sendbuf, displs, sendtype);
    }
    return core.exchanges(mode, call)
        .scatter(
            varying(sendbuf, counts, displs, sendtype),
            evenOrInPlace(recvbuf, count, type),
            root,
            false);
  }

  public static Operation allgather(
      long sendbuf,
      long sendcount,
      int sendtype,
      long recvbuf,
      long count,
      int type,
      Comm comm,
      CollectiveMode mode) {
    Communicator core = comm.core();
    RecentCall call =
        Repeats.find(
            core,
            mode,
            CollectiveTag.ALL_GATHER,
            sendcount,
            sendtype,
            count,
            type,
            0,
            sendbuf == Buffers.IN_PLACE);
    if (Repeats.run(call, sendbuf, recvbuf)) {
      return Operation.DONE;
    }
    AliasCheck.checkBlock(core, sendbuf, sendcount, sendtype, recvbuf, count, type);
    return core.exchanges(mode, call)
        .allGather(evenOrInPlace(sendbuf, sendcount, sendtype), even(recvbuf, count, type));
  }

  public static Operation allgatherv(
      long sendbuf,
      long sendcount,
      int sendtype,
      long recvbuf,
      IntegerPointer counts,
      IntegerPointer displs,
      int type,
      Comm comm,
      CollectiveMode mode) {
    Communicator core = comm.core();
    RecentCall call =
        Repeats.find(
            core,
            mode,
            CollectiveTag.ALL_GATHER,
            sendcount,
            sendtype,
            VARYING,
            type,
            0,
            sendbuf == Buffers.IN_PLACE);
    call = Repeats.with(call, 0, counts, core);
    call = Repeats.with(call, 1, displs, core);
    if (Repeats.run(call, sendbuf, recvbuf)) {
      return Operation.DONE;
    }
    AliasCheck.checkBlock(core, sendbuf, sendcount, sendtype, recvbuf, displs, type);
    return core.exchanges(mode, call)
        .allGather(
            evenOrInPlace(sendbuf, sendcount, sendtype), varying(recvbuf, counts, displs, type));
  }

  public static Operation alltoall(
      long sendbuf,
      long sendcount,
      int sendtype,
      long recvbuf,
      long count,
      int type,
      Comm comm,
      CollectiveMode mode) {
    Communicator core = comm.core();
    RecentCall call =
        Repeats.find(
            core,
            mode,
            CollectiveTag.ALL_TO_ALL,
            sendcount,
            sendtype,
            count,
            type,
            0,
            sendbuf == Buffers.IN_PLACE);
    if (Repeats.run(call, sendbuf, recvbuf)) {
      return Operation.DONE;
    }
    if (sendtype == type && sendcount == count) {
      AliasCheck.check(core, sendbuf, recvbuf, count);
    }
    return core.exchanges(mode, call)
        .allToAll(evenOrInPlace(sendbuf, sendcount, sendtype), even(recvbuf, count, type));
  }

  public static Operation alltoallv(
      long sendbuf,
      IntegerPointer sendcounts,
      IntegerPointer sdispls,
      int sendtype,
      long recvbuf,
      IntegerPointer counts,
      IntegerPointer displs,
      int type,
      Comm comm,
      CollectiveMode mode) {
    Communicator core = comm.core();
    RecentCall call =
        Repeats.find(
            core,
            mode,
            CollectiveTag.ALL_TO_ALL,
            VARYING,
            sendtype,
            VARYING,
            type,
            0,
            sendbuf == Buffers.IN_PLACE);
    call = Repeats.with(call, 0, counts, core);
    call = Repeats.with(call, 1, displs, core);
    if (sendbuf != Buffers.IN_PLACE) {
      call = Repeats.with(Repeats.with(call, 2, sendcounts, core), 3, sdispls, core);
    }
    if (Repeats.run(call, sendbuf, recvbuf)) {
      return Operation.DONE;
    }
    if (sendtype == type && sdispls.address() == displs.address()) {
      AliasCheck.check(core, sendbuf, sendcounts, recvbuf, counts);
    }
    CollectiveBuffer receive = varying(recvbuf, counts, displs, type);
    CollectiveBuffer send =
        sendbuf == Buffers.IN_PLACE ? null : varying(sendbuf, sendcounts, sdispls, sendtype);
    return core.exchanges(mode, call).allToAll(send, receive);
  }

  public static Operation alltoallw(
      long sendbuf,
      IntegerPointer sendcounts,
      IntegerPointer sdispls,
      IntegerPointer sendtypes,
      long recvbuf,
      IntegerPointer counts,
      IntegerPointer displs,
      IntegerPointer types,
      Comm comm,
      CollectiveMode mode) {
    if (sendtypes.address() == types.address() && sdispls.address() == displs.address()) {
      AliasCheck.check(comm.core(), sendbuf, sendcounts, recvbuf, counts);
    }
    CollectiveBuffer receive = typed(recvbuf, counts, displs, types);
    CollectiveBuffer send =
        sendbuf == Buffers.IN_PLACE ? null : typed(sendbuf, sendcounts, sdispls, sendtypes);
    return comm.core().exchanges(mode).allToAll(send, receive);
  }

  public static Operation neighborAllgather(
      long sendbuf,
      long sendcount,
      int sendtype,
      long recvbuf,
      long count,
      int type,
      Comm comm,
      CollectiveMode mode) {
    return comm.core()
        .exchanges(mode)
        .neighbourAllGather(even(sendbuf, sendcount, sendtype), even(recvbuf, count, type));
  }

  public static Operation neighborAllgatherv(
      long sendbuf,
      long sendcount,
      int sendtype,
      long recvbuf,
      IntegerPointer counts,
      IntegerPointer displs,
      int type,
      Comm comm,
      CollectiveMode mode) {
    return comm.core()
        .exchanges(mode)
        .neighbourAllGather(
            even(sendbuf, sendcount, sendtype), varying(recvbuf, counts, displs, type));
  }

  public static Operation neighborAlltoall(
      long sendbuf,
      long sendcount,
      int sendtype,
      long recvbuf,
      long count,
      int type,
      Comm comm,
      CollectiveMode mode) {
    return comm.core()
        .exchanges(mode)
        .neighbourAllToAll(even(sendbuf, sendcount, sendtype), even(recvbuf, count, type));
  }

  public static Operation neighborAlltoallv(
      long sendbuf,
      IntegerPointer sendcounts,
      IntegerPointer sdispls,
      int sendtype,
      long recvbuf,
      IntegerPointer counts,
      IntegerPointer displs,
      int type,
      Comm comm,
      CollectiveMode mode) {
    return comm.core()
        .exchanges(mode)
        .neighbourAllToAll(
            varying(sendbuf, sendcounts, sdispls, sendtype),
            varying(recvbuf, counts, displs, type));
  }

  public static Operation neighborAlltoallw(
      long sendbuf,
      IntegerPointer sendcounts,
      IntegerPointer sdispls,
      IntegerPointer sendtypes,
      long recvbuf,
      IntegerPointer counts,
      IntegerPointer displs,
      IntegerPointer types,
      Comm comm,
      CollectiveMode mode) {
    return comm.core()
        .exchanges(mode)
        .neighbourAllToAll(
            typed(sendbuf, sendcounts, sdispls, sendtypes), typed(recvbuf, counts, displs, types));
  }

  /** Returns null for MPI_IN_PLACE, as the core expects. */
  private static @Nullable CollectiveBuffer evenOrInPlace(long buffer, long count, int type) {
    return buffer == Buffers.IN_PLACE ? null : even(buffer, count, type);
  }

  private static CollectiveBuffer even(long buffer, long count, int type) {
    return (role, blocks) ->
        CollectiveBuffer.even(Buffers.at(buffer), count, typeOf(count, type)).check(role, blocks);
  }

  /** The core takes no negative displacement, so the buffer's start is moved to the lowest one. */
  private static CollectiveBuffer varying(
      long buffer, IntegerPointer counts, IntegerPointer displacements, int handle) {
    return (role, blocks) -> {
      long[] lengths = counts.counts(blocks);
      long[] offsets = displacements.longs(blocks);
      long least = 0;
      long total = 0;
      for (int i = 0; i < blocks; i++) {
        least = lengths[i] == 0 ? least : Math.min(least, offsets[i]);
        total += lengths[i];
      }
      for (int i = 0; i < blocks; i++) {
        offsets[i] -= least;
      }
      Type type = typeOf(total, handle);
      return CollectiveBuffer.varying(
              Buffers.atOffset(buffer, least * type.extent()), lengths, offsets, type)
          .check(role, blocks);
    };
  }

  private static CollectiveBuffer typed(
      long buffer, IntegerPointer counts, IntegerPointer displacements, IntegerPointer handles) {
    return (role, blocks) -> {
      long[] lengths = counts.counts(blocks);
      Type[] types = new Type[blocks];
      Arrays.setAll(types, i -> typeOf(lengths[i], handles.getInt(i)));
      return CollectiveBuffer.typed(Buffers.at(buffer), lengths, displacements.longs(blocks), types)
          .check(role, blocks);
    };
  }

  private static Type typeOf(long count, int handle) {
    return Datatype.forCount(handle, count).core;
  }
}

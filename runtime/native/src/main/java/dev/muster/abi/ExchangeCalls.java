package dev.muster.abi;

import dev.muster.collective.call.CollectiveBuffer;
import dev.muster.datatype.Type;
import dev.muster.engine.operation.Operation;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** The collectives that move blocks. A buffer's arguments are looked at only where they matter. */
final class ExchangeCalls {
  private ExchangeCalls() {}

  static Operation gather(
      long sendbuf,
      long sendcount,
      int sendtype,
      long recvbuf,
      long count,
      int type,
      int root,
      Comm comm,
      boolean blocking) {
    return comm.core()
        .exchanges(blocking)
        .gather(own(sendbuf, sendcount, sendtype), even(recvbuf, count, type), root, true);
  }

  static Operation gatherv(
      long sendbuf,
      long sendcount,
      int sendtype,
      long recvbuf,
      Numbers counts,
      Numbers displs,
      int type,
      int root,
      Comm comm,
      boolean blocking) {
    return comm.core()
        .exchanges(blocking)
        .gather(
            own(sendbuf, sendcount, sendtype), varying(recvbuf, counts, displs, type), root, false);
  }

  static Operation scatter(
      long sendbuf,
      long sendcount,
      int sendtype,
      long recvbuf,
      long count,
      int type,
      int root,
      Comm comm,
      boolean blocking) {
    return comm.core()
        .exchanges(blocking)
        .scatter(even(sendbuf, sendcount, sendtype), own(recvbuf, count, type), root, true);
  }

  static Operation scatterv(
      long sendbuf,
      Numbers counts,
      Numbers displs,
      int sendtype,
      long recvbuf,
      long count,
      int type,
      int root,
      Comm comm,
      boolean blocking) {
    return comm.core()
        .exchanges(blocking)
        .scatter(
            varying(sendbuf, counts, displs, sendtype), own(recvbuf, count, type), root, false);
  }

  static Operation allgather(
      long sendbuf,
      long sendcount,
      int sendtype,
      long recvbuf,
      long count,
      int type,
      Comm comm,
      boolean blocking) {
    return comm.core()
        .exchanges(blocking)
        .allGather(own(sendbuf, sendcount, sendtype), even(recvbuf, count, type));
  }

  static Operation allgatherv(
      long sendbuf,
      long sendcount,
      int sendtype,
      long recvbuf,
      Numbers counts,
      Numbers displs,
      int type,
      Comm comm,
      boolean blocking) {
    return comm.core()
        .exchanges(blocking)
        .allGather(own(sendbuf, sendcount, sendtype), varying(recvbuf, counts, displs, type));
  }

  static Operation alltoall(
      long sendbuf,
      long sendcount,
      int sendtype,
      long recvbuf,
      long count,
      int type,
      Comm comm,
      boolean blocking) {
    return comm.core()
        .exchanges(blocking)
        .allToAll(own(sendbuf, sendcount, sendtype), even(recvbuf, count, type));
  }

  static Operation alltoallv(
      long sendbuf,
      Numbers sendcounts,
      Numbers sdispls,
      int sendtype,
      long recvbuf,
      Numbers counts,
      Numbers displs,
      int type,
      Comm comm,
      boolean blocking) {
    CollectiveBuffer receive = varying(recvbuf, counts, displs, type);
    CollectiveBuffer send =
        sendbuf == Buffers.IN_PLACE
            ? CollectiveBuffer.copyOf(receive)
            : varying(sendbuf, sendcounts, sdispls, sendtype);
    return comm.core().exchanges(blocking).allToAll(send, receive);
  }

  static Operation alltoallw(
      long sendbuf,
      Numbers sendcounts,
      Numbers sdispls,
      Numbers sendtypes,
      long recvbuf,
      Numbers counts,
      Numbers displs,
      Numbers types,
      Comm comm,
      boolean blocking) {
    CollectiveBuffer receive = typed(recvbuf, counts, displs, types);
    CollectiveBuffer send =
        sendbuf == Buffers.IN_PLACE
            ? CollectiveBuffer.copyOf(receive)
            : typed(sendbuf, sendcounts, sdispls, sendtypes);
    return comm.core().exchanges(blocking).allToAll(send, receive);
  }

  static Operation neighborAllgather(
      long sendbuf,
      long sendcount,
      int sendtype,
      long recvbuf,
      long count,
      int type,
      Comm comm,
      boolean blocking) {
    return comm.core()
        .exchanges(blocking)
        .neighbourAllGather(even(sendbuf, sendcount, sendtype), even(recvbuf, count, type));
  }

  static Operation neighborAllgatherv(
      long sendbuf,
      long sendcount,
      int sendtype,
      long recvbuf,
      Numbers counts,
      Numbers displs,
      int type,
      Comm comm,
      boolean blocking) {
    return comm.core()
        .exchanges(blocking)
        .neighbourAllGather(
            even(sendbuf, sendcount, sendtype), varying(recvbuf, counts, displs, type));
  }

  static Operation neighborAlltoall(
      long sendbuf,
      long sendcount,
      int sendtype,
      long recvbuf,
      long count,
      int type,
      Comm comm,
      boolean blocking) {
    return comm.core()
        .exchanges(blocking)
        .neighbourAllToAll(even(sendbuf, sendcount, sendtype), even(recvbuf, count, type));
  }

  static Operation neighborAlltoallv(
      long sendbuf,
      Numbers sendcounts,
      Numbers sdispls,
      int sendtype,
      long recvbuf,
      Numbers counts,
      Numbers displs,
      int type,
      Comm comm,
      boolean blocking) {
    return comm.core()
        .exchanges(blocking)
        .neighbourAllToAll(
            varying(sendbuf, sendcounts, sdispls, sendtype),
            varying(recvbuf, counts, displs, type));
  }

  static Operation neighborAlltoallw(
      long sendbuf,
      Numbers sendcounts,
      Numbers sdispls,
      Numbers sendtypes,
      long recvbuf,
      Numbers counts,
      Numbers displs,
      Numbers types,
      Comm comm,
      boolean blocking) {
    return comm.core()
        .exchanges(blocking)
        .neighbourAllToAll(
            typed(sendbuf, sendcounts, sdispls, sendtypes), typed(recvbuf, counts, displs, types));
  }

  /** A buffer that may be MPI_IN_PLACE, for which the core takes null. */
  private static @Nullable CollectiveBuffer own(long buffer, long count, int type) {
    return buffer == Buffers.IN_PLACE ? null : even(buffer, count, type);
  }

  private static CollectiveBuffer even(long buffer, long count, int type) {
    return (role, blocks) ->
        CollectiveBuffer.even(Buffers.at(buffer), count, typeOf(count, type)).check(role, blocks);
  }

  /** The core takes no negative displacement, so the buffer is made to begin at the least. */
  private static CollectiveBuffer varying(
      long buffer, Numbers counts, Numbers displacements, int handle) {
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
              Buffers.before(buffer, least * type.extent()), lengths, offsets, type)
          .check(role, blocks);
    };
  }

  private static CollectiveBuffer typed(
      long buffer, Numbers counts, Numbers displacements, Numbers handles) {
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
